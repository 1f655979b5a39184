// Buttons that type Markdown, whose signs lie deep in a phone's keyboard.

import { h } from "../../shared/dom.js";
import { announce } from "../forms/inputs.js";
import { iconButton } from "../widgets/buttons.js";
import { t } from "../words.js";

/** @type {Record<string, { around?: string, end?: string, eachLine?: string, icon?: string }>} */
const MARKS = {
  bold: { around: "**" },
  italic: { around: "*" },
  spoiler: { around: "||", icon: "veil" },
  link: { around: "[[", end: "]]", icon: "chain" },
  quote: { eachLine: "> " },
  list: { eachLine: "* " },
};

/**
 * @param {HTMLTextAreaElement} field
 * @param {HTMLElement | HTMLElement[]} last More buttons.
 */
export function formattingBar(field, last) {
  const buttons = Object.entries(MARKS).map(([name, { around, end, eachLine, icon }]) =>
    iconButton(icon ?? name, t(`formatting.${name}`), () => {
      if (around) surround(field, around, end);
      if (eachLine) startLines(field, eachLine);
      field.focus();
      announce(field);
    }),
  );
  // The field keeps the focus, and a phone its keyboard.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  const attributes = { class: "formatting", role: "group", "aria-label": t("formatting") };
  return h("div", { ...attributes, onmousedown }, buttons, last);
}

/**
 * Spaces at the ends of the selection stay outside, where Markdown needs them.
 *
 * @param {HTMLTextAreaElement} field
 * @param {string} mark
 */
function surround(field, mark, end = mark) {
  const selected = field.value.slice(field.selectionStart, field.selectionEnd);
  const words = selected.trim();
  const start = field.selectionStart + selected.indexOf(words);
  field.setRangeText(mark + words + end, start, start + words.length);
  field.setSelectionRange(start + mark.length, start + mark.length + words.length);
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {string} mark
 */
function startLines(field, mark) {
  const { value, selectionStart, selectionEnd } = field;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const lines = value.slice(start, selectionEnd).replace(/^/gm, mark);
  field.setRangeText(lines, start, selectionEnd, "end");
}
