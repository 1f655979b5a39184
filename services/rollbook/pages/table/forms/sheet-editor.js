// Making and editing a sheet in a game whose kit has no editor: the forms of its own commands.

import { subjectOf } from "./schema.js";

/** @import { Values } from "./types.js" */

/** @param {any} schema Of a command that makes a character. Its first field is their id. */
function idField({ properties }) {
  return Object.keys(properties).find((name) => !properties[name]["x-envelope"]);
}

/**
 * What stands in for a kit's `creation` and `editing`.
 *
 * @param {any} game Its description.
 */
export function plainEditors(game) {
  /** @param {string} type */
  const schemaOf = (type) =>
    game.commands.find((/** @type {any} */ each) => each.type === type).schema;
  const { makes_sheets: making, edits_sheets: editing } = game;
  const options = () => ({ preview: false });
  return {
    creation: making && { type: making, subject: idField(schemaOf(making)), options },
    editing: editing && { type: editing, subject: subjectOf(schemaOf(editing)), options },
  };
}

/**
 * The gateway fills the form in from the sheet. Only the fields that were then changed are sent,
 * each with what it held at first, so that what others changed meanwhile is kept.
 *
 * @param {any} table
 * @param {Values} given
 */
export function sheetForm(table, given) {
  const { schema } = table.command(given.type);
  const isOfSheet = (/** @type {string} */ name) =>
    !schema.properties[name]["x-envelope"] && name !== subjectOf(schema);
  return {
    fixed: [...Object.keys(given), "was"],
    /**
     * @param {Values} whole
     * @param {Values} changes
     * @param {Values} start
     */
    shape(whole, changes, start) {
      const changed = Object.keys(changes).filter(isOfSheet);
      const merged = changed.filter((name) => name !== "name" && name !== "player");
      return Object.fromEntries([
        ...Object.entries(whole).filter(([name]) => !isOfSheet(name)),
        ...changed.map((name) => [name, whole[name] ?? null]),
        ["was", Object.fromEntries(merged.map((name) => [name, start[name] ?? null]))],
      ]);
    },
  };
}
