// What the screens of a journey, a combat, an encounter and a fellowship phase have in common.

import { h } from "../../../shared/dom.js";
import { redraw } from "../../redraw.js";
import { seal } from "../../widgets/display.js";

/**
 * @param {string} title
 * @param {any} [subtitle]
 * @param {...any} buttons
 */
export function screenHeading(title, subtitle, ...buttons) {
  const words = h(
    "div",
    { class: "grow" },
    h("h2", null, title),
    subtitle && h("p", { class: "aside" }, subtitle),
  );
  return h("header", { class: "heading" }, words, h("div", { class: "row" }, buttons));
}

/**
 * Shown only while `isShown()`. It is hidden and not removed, so a half-filled form lasts.
 *
 * @param {any} table
 * @param {() => any} isShown
 * @param {HTMLElement} element
 */
export function during(table, isShown, element) {
  return table.follow(element, () => (element.hidden = !isShown()));
}

/**
 * @param {any} table
 * @param {string} verb
 */
export function ownType(table, verb) {
  return `${table.company.game}.${verb}`;
}

/**
 * @param {any} table
 * @param {string} id
 */
export function heroOf(table, id) {
  return table.company.characters.find((/** @type {any} */ character) => character.id === id);
}

/**
 * Calls `update` with every hero's id, name and player, and what `pick(sheet)` adds to them.
 *
 * @param {any} table
 * @param {HTMLElement} element
 * @param {(sheet: any) => object} pick
 * @param {(heroes: any[]) => void} update
 */
export function followHeroes(table, element, pick, update) {
  return table.followRemote(element, async () => {
    /** @type {string[]} */
    const heroes = table.company.heroes;
    const sheets = await Promise.all(heroes.map((id) => table.sheet(id)));
    update(
      sheets.map((sheet) => ({
        id: sheet.id,
        name: sheet.name,
        player: sheet.player,
        ...pick(sheet),
      })),
    );
  });
}

/**
 * @param {any} table
 * @param {(sheet: any) => object} pick
 * @param {(hero: any) => any} draw
 */
export function heroLedger(table, pick, draw) {
  const list = h("ul", { class: "ledger" });
  return followHeroes(table, list, pick, (heroes) => redraw(list, heroes, draw));
}

/**
 * @param {any} hero
 * @param {any} detail
 * @param {...any} controls
 */
export function heroRow(hero, detail, ...controls) {
  const words = h(
    "div",
    { class: "grow" },
    h("b", null, hero.name),
    detail && h("p", { class: "aside" }, detail),
  );
  return h(
    "li",
    { "aria-label": hero.name },
    seal(hero),
    words,
    h("div", { class: "row" }, controls),
  );
}

/**
 * `done` of `all` lozenges.
 *
 * @param {number} done
 * @param {number} all
 * @param {string} label
 */
export function tally(done, all, label) {
  const marks = Array.from({ length: Math.min(all, 40) }, (_, index) =>
    h("i", { class: index < done && "filled" }),
  );
  return h("span", { class: "tally", role: "img", "aria-label": label }, marks);
}
