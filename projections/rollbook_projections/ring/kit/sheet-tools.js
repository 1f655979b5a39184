// The buttons above a hero's sheet, and the forms that make and edit one.

import { derived } from "../../forms/layout.js";
import { formButton } from "../../widgets/actions.js";
import { linkButton } from "../../widgets/buttons.js";
import { t } from "../../words.js";
import { editCommand, partsSeen } from "./edit-command.js";
import { heroButton } from "./fellowship.js";
import { ownType } from "./venture.js";

/** @type {any} */
const CLOSING = { icon: "close" };

/**
 * An edition's own `tools`, each an icon and a verb, and then those for gear and for editing.
 *
 * @param {[string, string][]} tools
 */
export function sheetToolsWith(tools) {
  return (/** @type {any} */ table, /** @type {string} */ hero) => {
    /** @type {(leave: boolean, looks: any) => any} */
    const carry = (leave, looks) =>
      formButton(table, { type: ownType(table, "carry"), hero, leave }, looks);
    return [
      ...tools.map(([icon, verb]) => heroButton(table, hero, verb, icon)),
      carry(true, { icon: "minus", label: t("hero.leave_gear") }),
      carry(false, { icon: "plus", label: t("hero.take_gear") }),
      heroButton(table, hero, "lay_condition", "drop"),
      formButton(table, { type: ownType(table, "withdraw_edit"), hero }, CLOSING),
      table.maySend(ownType(table, "change_hero")) &&
        linkButton(t("sheet.edit"), table.link("edit", hero), { icon: "quill" }),
    ];
  };
}

/**
 * The game master's button under what is pending.
 *
 * @param {any} table
 */
export function pendingTools(table) {
  const looks = { label: t("pending.settle"), kind: "quiet" };
  return formButton(table, { type: ownType(table, "settle") }, /** @type {any} */ (looks));
}

/**
 * A kit's `editing`, from the options of the form that makes a hero.
 *
 * @param {string} type
 * @param {(table: any) => { makers: object, layout: any }} sheetOptions
 */
export function editingBy(type, sheetOptions) {
  return {
    type,
    subject: "hero",
    options(/** @type {any} */ table, /** @type {any} */ { sheet, player }) {
      const { schema } = table.command(type);
      const { makers, layout } = sheetOptions(table);
      // What the sheet said at first is a field, so that it lasts with the draft.
      const was = (/** @type {any} */ { value }) => derived(() => value)();
      return {
        layout,
        makers: { ...makers, was },
        values: { ...sheet, player, was: partsSeen(schema, sheet) },
        fixed: ["hero", "remove", "clear"],
        shape: (/** @type {any} */ command, /** @type {any} */ changes) =>
          editCommand(schema, command, changes),
      };
    },
  };
}
