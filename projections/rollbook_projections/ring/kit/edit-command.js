// From what was changed in the editor to the command that changes just that.

import { unwrapped } from "../../forms/schema.js";

/** @typedef {Record<string, any>} Values */

export const PIECES = ["armour", "helm", "shield"];

/**
 * The parts of a sheet that the server can merge with what changed meanwhile, as they now stand.
 *
 * @param {any} schema Of the command that changes a hero.
 * @param {Values} sheet
 * @returns {Values}
 */
export function partsSeen(schema, sheet) {
  const names = Object.keys(unwrapped(schema.properties.was).properties);
  /** @param {string} name */
  const none = (name) => (PIECES.includes(name) ? undefined : []);
  return Object.fromEntries(names.map((name) => [name, sheet[name] ?? none(name)]));
}

/**
 * @param {any} schema
 * @param {Values} whole All that the editor holds.
 * @param {Values} changes What differs from when it opened, with `null` for what was emptied.
 * @returns {Values}
 */
export function editCommand(schema, { type, hero, was, ...whole }, changes) {
  /** @type {string[]} */
  const emptiable = schema.properties.clear.items.enum;
  /** @type {Values} */
  const command = { type, hero, clear: [], remove: [], was: {} };
  for (const [name, change] of Object.entries(changes)) {
    if (PIECES.includes(name) && change === null) {
      command.remove.push(name);
    } else if (name in was || PIECES.includes(name)) {
      command[name] = whole[name] ?? [];
      command.was[name] = was[name];
    } else if (name === "favoured") {
      // An attribute with no favoured value has its plain one.
      const keys = Object.keys(change ?? whole.attributes);
      const values = { ...whole.attributes, ...whole.favoured };
      command.favoured = Object.fromEntries(keys.map((key) => [key, values[key]]));
    } else if (change !== null) {
      command[name] = change;
    } else if (emptiable.includes(name)) {
      command.clear.push(name);
    }
  }
  return command;
}
