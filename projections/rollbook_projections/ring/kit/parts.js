// The makings of the controls for the lists on a hero's or an adversary's sheet.

import { h } from "../../../shared/dom.js";
import { several } from "../../forms/choices.js";
import { fieldsOf, nameFirst, rows } from "../../forms/fields.js";
import { offering } from "../../forms/references.js";
import { unwrapped } from "../../forms/schema.js";
import { t } from "../../words.js";

/** @typedef {{ value: string, label: string }} Option */
/** @typedef {(spec: any, form: any) => any} Maker */

/**
 * @param {any} table
 * @param {{ id?: string, name?: string }[]} [arms] Weapons or weapon skills, perhaps half typed.
 * @returns {Option[]}
 */
export function armOptions(table, arms = []) {
  return arms.flatMap(({ id, name }) => (id ? [{ value: id, label: name ?? table.term(id) }] : []));
}

/**
 * A control whose options come from the rest of the form. What it holds stays on offer:
 * a sheet may name a weapon that is gone, and an effect that lost its weapon would apply to all.
 *
 * @param {(spec: any, options: any) => any} control
 * @param {(table: any, values: any, spec: any) => Option[]} list
 * @returns {Maker}
 */
export function choosing(control, list) {
  return (spec, form) => {
    let chosen = [spec.value ?? []].flat();
    /** @type {(table: any, values: any) => Option[]} */
    const options = (table, values) => {
      const held = armOptions(
        table,
        chosen.map((id) => ({ id })),
      );
      const all = [...list(table, values, spec), ...held];
      return all.filter((one, at) => all.findIndex(({ value }) => value === one.value) === at);
    };
    const made = control(spec, options(form.table, {}));
    made.node.addEventListener("input", () => {
      const now = [made.read() ?? []].flat();
      chosen = [...new Set([...[spec.value ?? []].flat(), ...now])];
      for (const id of now) form.cited.add(id);
    });
    return offering(made, form, options);
  };
}

/**
 * Fields that are seldom needed, out of sight until they are.
 *
 * @param {string} summary
 * @param {...any} fields
 */
export function folded(summary, ...fields) {
  const inside = h("div", { class: "fields" }, fields);
  return h("details", { class: "more folded" }, h("summary", null, summary), inside);
}

/**
 * A record, with the fields `inSight` shown and the others folded. `how` is as for `fieldsOf`.
 *
 * @param {any} schema
 * @param {any} form
 * @param {string[]} inSight
 * @param {any} how
 */
export function partOf(schema, form, inSight, how) {
  const names = nameFirst(Object.keys(schema.properties));
  const { controls, read, newId } = fieldsOf(schema, names, form, { ...how, inRow: true });
  /** @param {string} name */
  const nodeOf = (name) => controls.get(name)?.node;
  const rest = names.filter((name) => name !== newId && !inSight.includes(name));
  const more = rest.length > 0 && folded(t("editor.more"), rest.map(nodeOf));
  return { node: h("div", { class: "fields" }, inSight.map(nodeOf), more), read };
}

/**
 * A list of such records.
 *
 * @param {string[]} inSight
 * @param {Record<string, Maker>} makers
 * @returns {Maker}
 */
export function records(inSight, makers) {
  return (spec, form) => {
    const schema = unwrapped(spec.schema.items);
    /** @type {string[]} */
    const siblings = [];
    /** @param {any} values */
    const row = (values) => partOf(schema, form, inSight, { values, makers, siblings });
    const list = rows(spec, form, row);
    const read = () => {
      siblings.length = 0;
      return list.read();
    };
    return { node: list.node, read };
  };
}

/**
 * What a sheet favours besides the skills that have a box of their own.
 *
 * @param {(table: any, values: any) => Option[]} list
 */
export function favouring(list) {
  return choosing(several, list);
}
