// Small pieces for arranging a form.

import { h } from "../../shared/dom.js";
import { chips } from "./choices.js";
import { stepper } from "./inputs.js";
import { choicesOf } from "./schema.js";

export function heading(text) {
  return h("h3", { class: "rubric" }, text);
}

export function aside(text) {
  return h("p", { class: "aside whole" }, text);
}

/** Fields that start a line of their own. */
export function line(...fields) {
  return h("div", { class: "fields" }, fields);
}

/** A maker that keeps every choice in sight, however many. */
export function allChips(spec) {
  return chips(spec, choicesOf(spec.schema));
}

/** A maker for a number that the rules supply when it is left empty. */
export function usually(placeholder) {
  return (spec) => stepper({ ...spec, placeholder });
}

/** A maker for a field that has no control of its own, being worked out from others. */
export function derived(read) {
  return () => ({ node: null, read });
}
