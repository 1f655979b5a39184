// How the commands of every game are arranged. See `commandForm` for the options.

import { sceneForm } from "../story/scene-form.js";
import { awayForm } from "../turns/away-form.js";
import { deadlineForm } from "../turns/deadline-form.js";
import { t } from "../words.js";
import { record } from "./fields.js";
import { prose } from "./inputs.js";
import { aside } from "./layout.js";
import { sheetForm } from "./sheet-editor.js";
import { undoForm } from "./undo.js";

/** How the command of this type is arranged, if that is the same in every game. */
export function sharedForm(table, type) {
  return type === table.game.edits_sheets ? sheetForm : SHARED_FORMS[type];
}

const SHARED_FORMS = {
  "story.post": () => ({
    makers: { note: (spec) => prose({ ...spec, required: true }) },
    layout: (field) => field("note", "secret", "to"),
  }),
  "story.amend": () => ({
    makers: { note: (spec) => prose({ ...spec, required: true }) },
    layout: (field) => [field("seq", "note"), aside(t("post.amend_explained"))],
  }),
  "scene.open": sceneForm,
  "dice.roll": () => ({
    preview: true,
    layout: (field) => [
      field("formula", "dice"),
      aside(t("dice.explained")),
      field("secret", "blind", "to"),
    ],
  }),
  // A former member's id brings back their whispers and characters, so nobody gets it by chance.
  "member.add": (table, given) => ({
    values: { role: "player" },
    fixed: [...Object.keys(given), "returning"],
    shape: (command) => ({ returning: false, ...command }),
    takenIds: () => Object.keys({ ...table.company.members, ...table.company.former_members }),
    layout: (field) => [
      given.returning && aside(t("members.return_explained")),
      field("name", "role"),
    ],
  }),
  "member.change": () => ({ layout: (field) => field("member", "name", "role") }),
  "member.away": awayForm,
  "campaign.deadline": deadlineForm,
  "campaign.rename": (table) => ({ values: { name: table.company.name } }),
  "campaign.close": () => ({ layout: () => aside(t("housekeeping.close_explained")) }),
  "campaign.undo": undoForm,
  "campaign.erase_text": () => ({ layout: (field) => [aside(t("erase.explained")), field("seq")] }),
  "campaign.reveal": () => ({ layout: (field) => [aside(t("reveal.explained")), field("seq")] }),
  "member.remove": () => ({
    layout: (field) => [aside(t("members.removal_explained")), field("member")],
  }),
  "campaign.house_rules": () => ({ makers: { house_rules: houseRules } }),
};

/** The rules in force stand as the defaults, so that only what was changed is sent. */
function houseRules(spec, form) {
  const { game, company } = form.table;
  const inForce = Object.entries(game.house_rules.schema.properties).map(([name, schema]) => [
    name,
    { ...schema, default: company.house_rules[name] },
  ]);
  const schema = { type: "object", properties: Object.fromEntries(inForce) };
  const rules = record({ ...spec, schema, value: company.house_rules, inRow: true }, form);
  rules.node.classList.add("house-rules");
  return rules;
}
