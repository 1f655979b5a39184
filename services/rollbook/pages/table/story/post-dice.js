// The faces of table dice, for the rolls that a post holds.

import { h } from "../../shared/dom.js";
import { faces } from "../forms/inputs.js";
import { t } from "../words.js";

/**
 * Whether a note seems to hold a roll such as `[[1d20+5]]`. The server has the last word.
 *
 * @param {string} note
 */
export function holdsRoll(note) {
  return /\[\[(?:\/r(?:oll)?)?(?:[-+*/x() \d]|@[\w-]+\b(?![\w-]))*d(?:[\d%@(]|f\b)/i.test(note);
}

/**
 * A field that shows while `story` holds a roll, in a campaign that allows table dice.
 *
 * @param {any} table
 * @param {HTMLTextAreaElement} story
 */
export function postDice(table, story) {
  const field = faces({ label: t("composer.dice") });
  const node = h("div", null, field.node);
  const input = /** @type {HTMLInputElement} */ (node.querySelector("input"));
  input.placeholder = t("composer.dice"); // The composer shows no labels.
  const refresh = () => {
    node.hidden = !(table.company.house_rules.table_dice && holdsRoll(story.value));
    if (node.hidden) clear();
  };
  const clear = () => {
    input.value = "";
  };
  refresh();
  return { node, read: field.read, refresh, clear };
}
