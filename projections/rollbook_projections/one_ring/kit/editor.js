// Filling in a hero, laid out like the paper sheet.

import { h } from "../../../shared/dom.js";
import { aside, heading, line } from "../../forms/layout.js";
import { t } from "../../words.js";
import { PIECES } from "../ring/edit-command.js";
import { folded } from "../ring/parts.js";
import { editingBy } from "../ring/sheet-tools.js";
import { skillMakers } from "../ring/skills.js";
import { armsIn, sheetMakers } from "./parts.js";

export const creation = { type: "one_ring.create_hero", subject: "hero", options: sheetOptions };

export const editing = editingBy("one_ring.change_hero", sheetOptions);

function sheetOptions(table) {
  return {
    makers: { ...sheetMakers, ...skillMakers(table, armsIn) },
    layout: (field) => [
      line(field("name", "culture", "calling", "player")),
      field("attributes", "favoured"),
      line(field("endurance", "hope", "valour", "wisdom")),
      heading(table.term("skills")),
      aside(t("editor.favoured_explained")),
      field("skills"),
      heading(table.term("gear")),
      field("weapons", "weapon_skills", "favoured_skills"),
      h("div", { class: "side-by-side whole" }, field(...PIECES)),
      heading(t("editor.character")),
      h("div", { class: "side-by-side whole" }, field("traits", "rewards")),
      field("abilities"),
      line(field("shadow_weakness"), field("flaws")),
      line(field("standard_of_living", "standing", "treasure")),
      field("inventory", "notes"),
      career(field),
    ],
  };
}

function career(field) {
  const past = field(
    ...["current_endurance", "current_hope", "shadow", "permanent_shadow", "travel_fatigue"],
    ...["treasure_at_home", "advancement", "experience", "marks", "conditions", "treated"],
  );
  return past.some(Boolean) && folded(t("editor.career"), past);
}
