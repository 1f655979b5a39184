// Controls for gear, abilities and virtues. Gear is chosen by its kind, which gives its numbers.

import { h } from "../../../shared/dom.js";
import { menu } from "../../forms/choices.js";
import { rows } from "../../forms/fields.js";
import { prose, toggle } from "../../forms/inputs.js";
import { choicesOf, unwrapped } from "../../forms/schema.js";
import { idFrom } from "../../ids.js";
import { t } from "../../words.js";
import { partOf, records } from "../ring/parts.js";

/** @typedef {import("../ring/parts.js").Maker} Maker */

const OF_ANY_GEAR = ["kind", "name", "carried"];

/**
 * @param {string} rule The house rule that is the table of these kinds.
 * @param {(kind: string) => boolean} [fits]
 * @returns {Maker}
 */
function kindIn(rule, fits = () => true) {
  return (spec, { table }) => {
    const kinds = new Set([...Object.keys(table.company.house_rules[rule]), spec.value]);
    const options = [...kinds]
      .filter((kind) => kind && fits(kind))
      .map((value) => ({ value, label: table.term(value) }));
    return menu({ ...spec, blank: t("editor.own_numbers") }, options);
  };
}

/**
 * Numbers that came with a kind go when the kind is changed, and the new kind's take their place.
 *
 * @param {any} was
 * @param {any} now
 * @param {Record<string, object>} kinds
 */
function ofItsKind(was, now, kinds) {
  if (!now.kind || !was?.kind || now.kind === was.kind) return now;
  const isStale = (/** @type {string} */ name) =>
    (name in kinds[now.kind] || name in (kinds[was.kind] ?? {})) && now[name] === was[name];
  return Object.fromEntries(Object.entries(now).filter(([name]) => !isStale(name)));
}

/** @type {Maker} */
function weapons(spec, form) {
  const { id: _, ...properties } = unwrapped(spec.schema.items).properties;
  const makers = { kind: kindIn("weapon_table") };
  const list = rows(spec, form, (/** @type {any} */ was) => {
    const { node, read } = partOf({ properties }, form, OF_ANY_GEAR, { values: was, makers });
    const kinds = form.table.company.house_rules.weapon_table;
    return { node, read: () => ({ id: was?.id, ...ofItsKind(was, read(), kinds) }) };
  });
  const read = () => {
    /** @type {any[] | undefined} */
    const all = list.read();
    const taken = all?.map(({ id }) => id).filter(Boolean) ?? [];
    for (const each of all ?? []) {
      each.id ??= idFrom(each.name ?? each.kind ?? "weapon", taken, "_");
      taken.push(each.id);
    }
    return all;
  };
  return { node: list.node, read };
}

/**
 * Armour, a helm or a shield, with a box for whether there is one.
 *
 * @param {string} rule
 * @param {(kind: string) => boolean} [fits]
 * @returns {Maker}
 */
function piece(rule, fits) {
  return ({ schema, label, value }, form) => {
    const kinds = form.table.company.house_rules[rule];
    const byLoad = Object.keys(kinds).sort((one, other) => kinds[one].load - kinds[other].load);
    const values = value ?? { kind: byLoad.find((kind) => fits?.(kind) ?? true) };
    const part = partOf(schema, form, OF_ANY_GEAR, {
      values,
      makers: { kind: kindIn(rule, fits) },
    });
    const worn = toggle({ label, value, hint: undefined });
    const node = h("fieldset", { class: "field group" }, h("legend", null, worn.node), part.node);
    const show = () => {
      part.node.hidden = !worn.read();
    };
    worn.input.addEventListener("input", show);
    show();
    return { node, read: () => (worn.read() ? ofItsKind(value, part.read(), kinds) : undefined) };
  };
}

/**
 * A list in which one choice may come several times.
 *
 * @type {Maker}
 */
function repeatable(spec, form) {
  const schema = unwrapped(spec.schema.items);
  return rows(spec, form, (/** @type {string} */ value) =>
    menu({ ...spec, schema, value, required: true }, choicesOf(schema)),
  );
}

const effects = records(["skill", "applies_to", "extra_dice", "modifier"], {});

/** @type {Record<string, Maker>} */
export const partMakers = {
  weapons,
  armour: piece("armour_table", (kind) => kind !== "helm"),
  helm: piece("armour_table", (kind) => kind === "helm"),
  shield: piece("shield_table"),
  virtues: repeatable,
  prowess: repeatable,
  abilities: records(["name", "kind", "cost", "text", "effects"], { text: prose, effects }),
  effects,
  notes: prose,
};
