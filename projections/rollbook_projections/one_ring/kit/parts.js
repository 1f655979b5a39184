// Controls for the lists on a hero's or an adversary's sheet: weapons, abilities and effects.

import { menu } from "../../forms/choices.js";
import { prose } from "../../forms/inputs.js";
import { choicesOf } from "../../forms/schema.js";
import { armOptions, choosing, records } from "../ring/parts.js";

/** @typedef {import("../ring/parts.js").Maker} Maker */

/**
 * @param {any} table
 * @param {any} values What the form holds.
 */
export function armsIn(table, { weapons = [], weapon_skills = [] }) {
  return armOptions(table, [...weapons, ...weapon_skills]);
}

const effects = records(["skill", "applies_to", "modifier", "extra_dice"], {
  skill: choosing(menu, (table, values, { schema }) => [
    ...choicesOf(schema),
    ...armsIn(table, values),
  ]),
});

const group = choosing(menu, (table, values) => armOptions(table, values.weapon_skills));

/** @type {Record<string, Maker>} */
export const sheetMakers = {
  weapons: records(
    ["name", "rank", "damage", "edge", "injury", "encumbrance", "ranged", "carried"],
    {
      group,
    },
  ),
  abilities: records(["name", "kind", "cost", "text", "effects"], { text: prose, effects }),
  effects,
  notes: prose,
};
