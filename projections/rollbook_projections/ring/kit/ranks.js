// Who is good at what: every hero's ranks side by side, each one a roll.

import { h } from "../../../shared/dom.js";
import { openForm } from "../../forms/command-form.js";
import { redraw } from "../../redraw.js";
import { seal, section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { followHeroes, ownType } from "./venture.js";

/**
 * @typedef {object} Ranked
 * @property {string} id
 * @property {string} name
 * @property {string | undefined} portrait
 * @property {Record<string, number>} ranks
 * @property {string[]} favoured
 */

/** @param {any} table */
export function board(table) {
  const holder = h("div", { class: "rank-table" });
  const card = section(t("ranks.title"), holder);
  /** @param {any} view */
  const pick = ({ skills, valour, wisdom, sheet }) => ({
    ranks: { ...skills, valour, wisdom },
    favoured: sheet.favoured_skills,
  });
  card.hidden = true;
  return followHeroes(table, card, pick, (heroes) => {
    card.hidden = heroes.length === 0;
    redraw(holder, heroes.length ? [heroes] : [], (/** @type {Ranked[]} */ all) =>
      drawTable(table, all),
    );
  });
}

/**
 * @param {any} table
 * @param {Ranked[]} heroes
 */
function drawTable(table, heroes) {
  /** @param {Ranked} hero */
  const head = (hero) =>
    h("th", { scope: "col", title: hero.name }, seal(hero), h("span", null, hero.name));
  /** @param {string} skill */
  const row = (skill) => {
    const best = Math.max(1, ...heroes.map(({ ranks }) => ranks[skill]));
    /** @param {Ranked} hero */
    const cell = (hero) => {
      const kind = [
        hero.ranks[skill] === best && "best",
        hero.favoured.includes(skill) && "favoured",
      ];
      return h("td", { class: kind }, rank(table, hero, skill));
    };
    return h("tr", null, h("th", { scope: "row" }, table.term(skill)), heroes.map(cell));
  };
  return h(
    "table",
    null,
    h("thead", null, h("tr", null, h("td"), heroes.map(head))),
    h("tbody", null, Object.keys(heroes[0].ranks).map(row)),
  );
}

/**
 * The same rolls are on each sheet, so the keyboard is spared a stop at every cell.
 *
 * @param {any} table
 * @param {Ranked} hero
 * @param {string} skill
 */
function rank(table, hero, skill) {
  const shown = hero.ranks[skill] || "·";
  if (!table.actsFor(hero)) return shown;
  const onclick = () => openForm(table, { type: ownType(table, "roll"), hero: hero.id, skill });
  return h(
    "button",
    {
      tabindex: -1,
      title: `${hero.name}: ${table.term(skill)}`,
      "data-key": `${hero.id} ${skill}`,
      onclick,
    },
    shown,
  );
}
