// `[[Links]]` to the journal. What they need of it is fetched when one is first followed or typed.

import { h } from "../../shared/dom.js";
import { loadedLater } from "../screens/later.js";

/** @type {any} A page shows one campaign at a time. */
let table;

/** @param {any} shown */
export function followLinksOf(shown) {
  table = shown;
}

/**
 * @param {string} name
 * @param {unknown} label
 */
export function pageLink(name, label) {
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    loadedLater("journal", "follow")(table, link).catch(table.tell);
  };
  const link = h("a", { href: table.link("journal"), "data-link": name, onclick }, label);
  return link;
}

/** @param {HTMLTextAreaElement} field It offers names once `[[` is typed in it. */
export function completing(field) {
  const begin = () => {
    if (!field.value.includes("[[")) return;
    field.removeEventListener("input", begin);
    loadedLater("journal", "complete")(table, field).catch(table.tell);
  };
  field.addEventListener("input", begin);
  return field;
}
