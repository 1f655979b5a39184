// A hero's sheet: the skills under their attributes, and the buttons above them.

import { h } from "../../../shared/dom.js";
import { choicesOf } from "../../forms/schema.js";
import { formButton } from "../../widgets/actions.js";
import { linkButton } from "../../widgets/buttons.js";
import { panel, rankMarks } from "../../widgets/display.js";
import { t } from "../../words.js";

export function highestRank(table) {
  return table.company.house_rules.max_rank;
}

/** The game lists its skills in rows of three: one of each attribute, in the attributes' order. */
export function attributeHeads(table) {
  const { attributes } = table.command("one_ring.create_hero").schema.properties;
  return choicesOf(attributes.propertyNames).map(({ label }) =>
    h("li", { class: "column-head", "aria-hidden": true }, label),
  );
}

export const panels = {
  skills(shown, how) {
    const drawn = panel(shown, {
      ...how,
      drawValue: (rank) => rankMarks(Number(rank), highestRank(how.table)),
    });
    drawn.querySelector("ul").prepend(...attributeHeads(how.table));
    return drawn;
  },
};

export function sheetTools(table, hero) {
  const tool = (icon, type) =>
    formButton(table, { type: `one_ring.${type}`, hero }, { icon, label: t(`hero.${type}`) });
  const carry = { type: "one_ring.carry", hero };
  return [
    tool("adjust", "adjust"),
    tool("hearth", "draw_hope"),
    tool("seal", "invoke_trait"),
    tool("plus", "treat"),
    tool("banner", "set_orders"),
    formButton(table, { ...carry, leave: true }, { icon: "minus", label: t("hero.leave_gear") }),
    formButton(table, { ...carry, leave: false }, { icon: "plus", label: t("hero.take_gear") }),
    tool("drop", "lay_condition"),
    formButton(table, { type: "one_ring.withdraw_edit", hero }, { icon: "close" }),
    table.maySend("one_ring.change_hero") &&
      linkButton(t("sheet.edit"), table.link("edit", hero), { icon: "quill" }),
  ];
}
