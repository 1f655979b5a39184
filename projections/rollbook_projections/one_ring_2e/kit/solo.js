// Solo play's screen: a question for the telling table, with the chance of a yes.

import { commandForm } from "../../forms/command-form.js";
import { text } from "../../forms/inputs.js";
import { allChips, line } from "../../forms/layout.js";
import { section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { screenHeading } from "../ring/venture.js";

const ASK = "one_ring_2e.ask_telling_table";

export const soloForms = {
  [ASK]: () => ({
    makers: {
      likelihood: allChips,
      note: (/** @type {any} */ spec) => text({ ...spec, label: t("telling.question") }),
    },
    layout: (/** @type {import("./forms.js").Field} */ field) => [
      field("note", "likelihood"),
      line(field("dice")),
    ],
    preview: true,
    submit: t("telling.ask"),
  }),
};

/** @param {any} table */
export function tellingScreen(table) {
  return [
    screenHeading(t("screen.telling"), t("telling.about")),
    section(t("telling.yes_or_no"), commandForm(table, { type: ASK }, {})),
  ];
}
