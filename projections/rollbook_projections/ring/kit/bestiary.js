// The adversaries that a game master has written down, for any number of combats.

import { h } from "../../../shared/dom.js";
import { formButton } from "../../widgets/actions.js";
import { section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { ownType } from "./venture.js";

/**
 * @param {any} table
 * @param {(table: any) => any} [moreTools]
 */
export function bestiary(table, moreTools) {
  const DEFINE = ownType(table, "define_adversary");
  /** @param {{ id: string }} panel */
  const isBestiary = ({ id }) => id === "adversaries";
  const summaries = () => table.company.display.panels.find(isBestiary)?.rows ?? [];
  const adversaries = () =>
    table.company.adversaries.map((/** @type {object} */ each, /** @type {number} */ index) => ({
      ...each,
      summary: summaries()[index]?.value,
    }));
  /** @param {{ id: string, name: string, sheet: object, summary?: string }} adversary */
  const draw = ({ id, name, sheet, summary }) => {
    /** @type {any} */
    const looks = {
      label: t("sheet.edit"),
      name: t("combat.edit", { name }),
      icon: "quill",
      form: { values: sheet, subtitle: name },
    };
    return h(
      "li",
      null,
      h("div", { class: "grow" }, h("b", null, name), h("p", { class: "aside" }, summary)),
      formButton(table, { type: DEFINE, adversary: id }, looks),
    );
  };
  const adding = { label: t("combat.new_adversary"), icon: "plus" };
  return section(
    table.term("adversaries"),
    table.each(h("ul", { class: "ledger" }), adversaries, draw),
    h(
      "div",
      { class: "row" },
      h("p", { class: "aside grow" }, t("combat.bestiary_explained")),
      h("div", { class: "row" }, moreTools?.(table), formButton(table, { type: DEFINE }, adding)),
    ),
  );
}
