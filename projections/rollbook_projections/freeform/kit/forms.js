// The forms of rolls, calls, counters and tables.

import { h } from "../../../shared/dom.js";
import { labelled, text, uniqueName } from "../../forms/inputs.js";
import { aside, line } from "../../forms/layout.js";
import { redraw } from "../../redraw.js";
import { t } from "../../words.js";

/** @typedef {(...names: string[]) => unknown} Field */

// Menus, which the gateway fills with what each form may offer.
export const references = Object.fromEntries(
  ["counter", "saved_roll", "template", "company_counter", "random_table", "place"].map((kind) => [
    kind,
    () => [],
  ]),
);

/** @param {{ id: string }[]} things */
const idsOf = (things) => () => things.map(({ id }) => id);

/**
 * A list that is typed, or pasted, one item a line.
 *
 * @param {any} spec
 */
export function lines(spec) {
  const input = h("textarea", { rows: spec.rows ?? 8, required: spec.required });
  input.value = (spec.value ?? []).join("\n");
  /** @returns {string[]} */
  const read = () =>
    input.value
      .split("\n")
      .map((/** @type {string} */ each) => each.trim())
      .filter(Boolean);
  return { node: labelled(spec, "whole", input), read };
}

/**
 * Any formula may be typed, and the names of the party's saved rolls are suggested.
 *
 * @param {any} table
 * @param {any} spec
 */
function calledRoll(table, spec) {
  const control = text(spec);
  const names = h("datalist", { id: uniqueName() });
  control.input.setAttribute("list", names.id);
  control.node.append(names);
  /** @type {{ id: string, hidden: boolean }[]} */
  const everyone = table.company.characters;
  const party = everyone.filter(({ hidden }) => !hidden).slice(0, 12);
  Promise.all(party.map(({ id }) => table.sheet(id))).then((sheets) => {
    const rows = sheets.flatMap(({ display }) => display.panels).flatMap((each) => each.rows);
    const labels = new Set(rows.filter(({ action }) => action).map(({ label }) => label));
    redraw(names, [...labels], (/** @type {string} */ value) => h("option", { value }));
  }, table.tell);
  return control;
}

/** @type {Record<string, (table: any, given: any) => object>} */
export const forms = {
  "freeform.roll": () => ({
    preview: true,
    layout: (/** @type {Field} */ field) => [
      field("character", "roll", "formula"),
      line(field("edge")),
      line(field("modifier", "target", "dice")),
      line(field("openly", "ends_turn", "blind", "secret", "to")),
    ],
  }),
  "freeform.initiative": () => ({
    layout: (/** @type {Field} */ field) => [
      field("character"),
      line(field("edge")),
      line(field("modifier", "total", "dice", "openly")),
    ],
  }),
  "freeform.call_roll": (table) => ({
    makers: { roll: (/** @type {any} */ spec) => calledRoll(table, spec) },
    layout: (/** @type {Field} */ field) => [
      field("roll", "target"),
      line(field("characters"), aside(t("call.everyone"))),
      line(field("edge", "blind", "secret", "to")),
    ],
  }),
  "freeform.add_to_turns": () => ({
    layout: (/** @type {Field} */ field) => field("name", "initiative", "secret"),
  }),
  "freeform.add_clock": (table) => ({
    takenIds: idsOf(table.company.counters),
    layout: (/** @type {Field} */ field) => field("name", "segments", "secret", "to"),
  }),
  "freeform.add_counter": (table) => ({
    takenIds: idsOf(table.company.counters),
    layout: (/** @type {Field} */ field) => field("name", "current", "max", "secret", "to"),
  }),
  "freeform.write_table": (table) => ({
    takenIds: idsOf(table.company.tables),
    makers: { entries: lines },
    layout: (/** @type {Field} */ field) => [
      field("name", "entries"),
      aside(t("table.explained")),
      field("formula"),
    ],
  }),
};
