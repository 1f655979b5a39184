// Offering the names of pages and characters while a `[[link]]` is typed.

import { fill, h } from "../../shared/dom.js";
import { announce } from "../forms/inputs.js";
import { plain } from "../ids.js";
import { paced } from "../paced.js";
import { icon } from "../widgets/icons.js";
import { t } from "../words.js";

/**
 * @import { Listed } from "./types.js"
 * @typedef {{ name: string, isSecret: boolean }} Offer
 */

const MOST = 8;
const LINE_PIXELS = 40;
const OPEN_LINK = /\[\[([^[\]|\n]{0,80})$/;
const REST_OF_LINK = /^[^[\]\n]*\]\]/;
/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/**
 * @param {any} table
 * @param {HTMLTextAreaElement} field
 */
export function complete(table, field) {
  const list = h("div", {
    id: `names-${Math.random()}`,
    class: "completions",
    role: "listbox",
    "aria-label": t("journal.names"),
    hidden: true,
    // The field keeps the focus, and a phone its keyboard.
    onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
  });
  /** @type {Offer[]} */
  let offers = [];
  let chosen = 0;
  const typed = () => OPEN_LINK.exec(field.value.slice(0, field.selectionStart))?.[1];

  /** @param {Offer} offer */
  const take = ({ name }) => {
    const [at, begun] = [field.selectionStart, typed()];
    if (begun === undefined) return show([]);
    const rest = REST_OF_LINK.exec(field.value.slice(at))?.[0] ?? "";
    field.setRangeText(`${name}]]`, at - begun.length, at + rest.length, "end");
    announce(field);
  };
  /** @type {(offer: Offer, index: number) => Element} */
  const draw = (offer, index) =>
    h(
      "div",
      {
        id: `${list.id}-${index}`,
        role: "option",
        "aria-selected": index === chosen,
        class: offer.isSecret && "kept",
        onclick: () => take(offer),
      },
      offer.isSecret && [icon("key"), " "],
      offer.name,
      offer.isSecret && h("span", { class: "unseen" }, `, ${t("journal.not_public")}`),
    );
  /** @param {Offer[]} found */
  const show = (found, index = 0) => {
    [offers, chosen] = [found, index];
    fill(list, offers.map(draw)).hidden = offers.length === 0;
    if (list.hidden) return field.removeAttribute("aria-activedescendant");
    field.setAttribute("aria-activedescendant", `${list.id}-${chosen}`);
    const { left, top, width } = field.getBoundingClientRect();
    const line = top + depthOfCaret(field);
    Object.assign(list.style, { left: `${left}px`, maxWidth: `${width}px` });
    const above = line - list.offsetHeight;
    list.style.top = `${above < (visualViewport?.offsetTop ?? 0) ? line + LINE_PIXELS : above}px`;
    list.children[chosen].scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const look = paced(
    async () => {
      const begun = typed();
      const found = begun === undefined ? [] : await namesLike(table, begun);
      if (begun === typed() && document.activeElement === field) show(found);
    },
    () => field.isConnected,
  );

  field.after(list);
  field.setAttribute("aria-controls", list.id);
  field.addEventListener("input", () => {
    // What is on offer must never be a name that no longer fits what was typed.
    const begun = typed();
    show(begun === undefined ? [] : offers.filter(({ name }) => fits(name, begun)));
    if (begun !== undefined) look();
  });
  field.addEventListener("blur", () => show([]));
  field.addEventListener("keydown", (event) => {
    const { key } = event;
    if (list.hidden || event.isComposing || event.ctrlKey || event.metaKey) return;
    if (key in STEPS) show(offers, (chosen + STEPS[key] + offers.length) % offers.length);
    else if (key === "Enter" || key === "Tab") take(offers[chosen]);
    else if (key === "Escape") show([]);
    else return;
    event.preventDefault();
  });
  look();
}

/**
 * How far below a field's first visible line is the one being typed. Only a copy can tell.
 *
 * @param {HTMLTextAreaElement} field
 */
function depthOfCaret(field) {
  const copy = h("textarea", { class: "caret-gauge" });
  const { font, padding } = getComputedStyle(field);
  Object.assign(copy.style, { font, padding, width: `${field.clientWidth}px` });
  document.body.append(copy);
  const oneLine = copy.scrollHeight;
  copy.value = field.value.slice(0, field.selectionStart);
  const depth = copy.scrollHeight - oneLine - field.scrollTop;
  copy.remove();
  return Math.max(depth, 0);
}

/**
 * @param {string} name
 * @param {string} begun
 */
function fits(name, begun) {
  return plain(begun)
    .split(/\s+/)
    .every((/** @type {string} */ word) => plain(name).includes(word));
}

/**
 * Those that begin so come first. A name with a bracket or a bar cannot stand in a link.
 *
 * @param {any} table
 * @param {string} begun
 * @returns {Promise<Offer[]>}
 */
async function namesLike(table, begun) {
  /** @type {{ pages: Listed[] }} */
  const { pages } = await table.get(["journal"], { title: begun.trim(), limit: 3 * MOST });
  /** @type {{ name: string, hidden?: boolean }[]} */
  const characters = table.company.characters;
  const all = [
    ...pages.map((page) => ({ name: page.title, isSecret: !page.public })),
    ...characters.map(({ name, hidden }) => ({ name, isSecret: Boolean(hidden) })),
  ];
  const rank = (/** @type {Offer} */ { name }) => Number(!plain(name).startsWith(plain(begun)));
  return all
    .filter(({ name }, at) => all.findIndex((each) => each.name === name) === at)
    .filter(({ name }) => fits(name, begun) && !/[[\]|]/.test(name))
    .sort((one, other) => rank(one) - rank(other))
    .slice(0, MOST);
}
