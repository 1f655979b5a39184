// A council or an endeavour: its Resistance and its time limit, and each hero's next roll.

import { h } from "../../../shared/dom.js";
import { commandForm } from "../../forms/command-form.js";
import { line } from "../../forms/layout.js";
import { redraw } from "../../redraw.js";
import { formButton } from "../../widgets/actions.js";
import { figure, section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { during, followHeroes, heroRow, screenHeading, tally } from "../ring/venture.js";
import { heroRoll } from "./forms.js";

/** @typedef {"council" | "endeavour"} Kind */
/** @typedef {import("./forms.js").Field} Field */

export const councilForms = {
  "one_ring_2e.introduce": heroRoll(["skill"]),
  "one_ring_2e.begin_council": () => ({
    layout: (/** @type {Field} */ field) => [field("hosts"), line(field("request", "attitude"))],
  }),
  "one_ring_2e.begin_endeavour": () => ({
    layout: (/** @type {Field} */ field) => [
      field("goal"),
      line(field("resistance", "time")),
      line(field("risk", "severity")),
    ],
  }),
};

/** @param {any} table */
export const councilScreen = (table) => effortScreen(table, "council");

/** @param {any} table */
export const endeavourScreen = (table) => effortScreen(table, "endeavour");

/** @type {(table: any, kind: Kind) => any[]} */
function effortScreen(table, kind) {
  const effort = () => table.company[kind];
  const begin = () => commandForm(table, { type: `one_ring_2e.begin_${kind}` }, {});
  return [
    table.each(
      h("div"),
      () => [effort()],
      (/** @type {any} */ each) =>
        each
          ? standing(table, kind, each)
          : screenHeading(t(`screen.${kind}`), t(`effort.none.${kind}`)),
    ),
    during(table, effort, attempts(table, kind)),
    table.isGameMaster &&
      during(table, () => !effort(), section(t(`effort.begin.${kind}`), begin())),
  ];
}

/** @type {(table: any, kind: Kind, effort: any) => HTMLElement} */
function standing(table, kind, effort) {
  const { successes, resistance, limit, attempts } = effort;
  /** @type {(name: string, value: number | string) => HTMLElement} */
  const fact = (name, value) => figure({ label: t(`effort.${name}`), value });
  const end = formButton(table, { type: `one_ring_2e.end_${kind}` });
  return h(
    "div",
    { class: "stack" },
    screenHeading(effort.hosts ?? effort.goal, effort.terms, end),
    h(
      "div",
      { class: "card stack" },
      h(
        "div",
        { class: "facts" },
        fact("successes", successes),
        fact("resistance", resistance),
        fact("attempts_left", limit ? limit - attempts : "–"),
      ),
      tally(successes, resistance, effort.text),
    ),
  );
}

/** @type {(table: any, kind: Kind) => HTMLElement} */
function attempts(table, kind) {
  const title = h("span");
  const list = h("ul", { class: "ledger" });
  followHeroes(
    table,
    list,
    ({ skills }) => ({ ranks: skills }),
    (heroes) => {
      const effort = table.company[kind];
      if (!effort) return;
      const opens = kind === "council" && !effort.limit;
      title.textContent = t(opens ? "effort.introduction" : "effort.attempt");
      const how = { verb: opens ? "introduce" : "roll", skills: effort.skills, kind };
      const present = heroes.filter(({ id }) => effort.heroes.includes(id));
      // One's own hero comes first, since on a phone only the first is in sight.
      present.sort((a, b) => Number(table.actsFor(b)) - Number(table.actsFor(a)));
      const rows = present.map((hero) => ({ ...hero, ...how }));
      redraw(list, rows, (/** @type {any} */ hero) => attemptRow(table, hero));
    },
  );
  return section(title, list);
}

/** @param {string} words */
const unbroken = (words) => words.replaceAll(" ", "\u00a0");

/** @type {(table: any, hero: any) => HTMLElement} */
function attemptRow(table, hero) {
  const { id, skills, ranks, kind } = hero;
  const command = { type: `one_ring_2e.${hero.verb}`, hero: id };
  /** @param {string} skill */
  const label = (skill) => `${table.term(skill)} ${ranks[skill] ?? 0}`;
  if (!table.actsFor(hero)) return heroRow(hero, skills.map(label).map(unbroken).join(" · "));
  /** @param {string} skill */
  const draw = (skill) =>
    formButton(table, { ...command, skill }, { label: label(skill), key: `${id} ${skill}` });
  // A council's skills are only the usual ones, but an endeavour's are all that count.
  const other = skills.length === 0 ? "effort.any" : kind === "council" && "effort.other";
  const another = other && formButton(table, command, { label: t(other), key: id, kind: "quiet" });
  return heroRow(hero, null, skills.map(draw), another);
}
