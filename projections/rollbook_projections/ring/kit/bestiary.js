// The adversaries that a game master has written down, for any number of combats.

import { h } from "../../../shared/dom.js";
import { formButton } from "../../widgets/actions.js";
import { section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { ownType } from "./venture.js";

export function bestiary(table, moreTools) {
  const DEFINE = ownType(table, "define_adversary");
  const summaries = () =>
    table.company.display.panels.find(({ id }) => id === "adversaries")?.rows ?? [];
  const adversaries = () =>
    table.company.adversaries.map((each, index) => ({
      ...each,
      summary: summaries()[index]?.value,
    }));
  const draw = ({ id, name, sheet, summary }) => {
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
  return section(
    table.term("adversaries"),
    table.each(h("ul", { class: "ledger" }), adversaries, draw),
    h(
      "div",
      { class: "row" },
      h("p", { class: "aside grow" }, t("combat.bestiary_explained")),
      moreTools?.(table),
      formButton(table, { type: DEFINE }, { label: t("combat.new_adversary"), icon: "plus" }),
    ),
  );
}
