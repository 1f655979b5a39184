// What several widgets draw alike.

import { h } from "../../shared/dom.js";

export function badge({ id, label, tone }) {
  return h("span", { class: "badge", "data-id": id, "data-tone": tone }, label);
}

/** A number from 0 to 1, for the width of a bar. */
export function share(value, whole) {
  return whole > 0 ? Math.min(1, Math.max(0, value / whole)) : 0;
}
