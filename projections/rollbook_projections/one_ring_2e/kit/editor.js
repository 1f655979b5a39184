// Filling in a hero, laid out like the paper sheet.

import { h } from "../../../shared/dom.js";
import { aside, heading, line } from "../../forms/layout.js";
import { t } from "../../words.js";
import { PIECES } from "../ring/edit-command.js";
import { folded } from "../ring/parts.js";
import { editingBy } from "../ring/sheet-tools.js";
import { rankGrid, skillMakers } from "../ring/skills.js";
import { partMakers } from "./parts.js";

/** @typedef {(...names: string[]) => any[]} Field */

const CAREER = [
  ...["current_endurance", "current_hope", "shadow", "scars", "fatigue", "treasure_at_home"],
  ...["pack_animals", "skill_points", "adventure_points", "heir_points"],
  ...["conditions", "wound_days", "treated", "poison"],
];

export const creation = { type: "one_ring_2e.create_hero", subject: "hero", options: sheetOptions };
export const editing = editingBy("one_ring_2e.change_hero", sheetOptions);

/** @param {any} table */
function sheetOptions(table) {
  const measures = () => ["valour", "wisdom"].map((value) => ({ value, label: table.term(value) }));
  /** @param {...any} fields */
  const abreast = (...fields) => h("div", { class: "side-by-side whole" }, fields);
  /** @param {any[]} past */
  const career = (past) => past.some(Boolean) && folded(t("editor.career"), past);
  return {
    makers: {
      ...partMakers,
      ...skillMakers(table, measures),
      proficiencies: (/** @type {any} */ spec) => rankGrid(table, spec),
    },
    layout: (/** @type {Field} */ field) => [
      line(field("name", "culture", "calling", "age", "player")),
      field("attributes"),
      line(field("endurance", "hope", "parry", "valour", "wisdom")),
      heading(table.term("skills")),
      aside(t("editor.favoured_explained")),
      field("skills", "favoured_skills"),
      heading(table.term("proficiencies")),
      field("proficiencies"),
      heading(table.term("gear")),
      field("weapons"),
      abreast(field(...PIECES)),
      field("useful_items"),
      heading(t("editor.character")),
      abreast(field("traits", "virtues", "prowess")),
      field("abilities"),
      abreast(field("shadow_path", "flaws")),
      line(field("standard_of_living", "treasure")),
      field("inventory", "notes"),
      career(field(...CAREER)),
    ],
  };
}
