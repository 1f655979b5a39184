// The journey's screen: how far it has come, who does what, and the planner for the next stage.

import { h } from "../../../shared/dom.js";
import { commandForm } from "../../forms/command-form.js";
import { text } from "../../forms/inputs.js";
import { allChips } from "../../forms/layout.js";
import { choicesOf, unwrapped } from "../../forms/schema.js";
import { redraw } from "../../redraw.js";
import { formButton, sendButton } from "../../widgets/actions.js";
import { linkButton } from "../../widgets/buttons.js";
import { figure, section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { during, followHeroes, heroRow, ownType, screenHeading, tally } from "./venture.js";

/**
 * @typedef {object} Edition
 * @property {(stage: any) => { facts: any, done: number, all: number }} progress
 * @property {object} leg That with which a route starts.
 * @property {object} planner Options for the form of a stage.
 * @property {any} roles
 */

/**
 * @param {any} table
 * @param {Edition} edition
 */
export function travelScreen(table, edition) {
  const stage = () => table.company.journey?.stage;
  const toMap = linkButton(t("journey.on_map"), table.link("map"), { icon: "map" });
  return [
    table.each(
      h("div"),
      () => [table.company.journey],
      (/** @type {any} */ journey) => journeyHeading(table, journey),
    ),
    table.each(
      h("div", { class: "stack" }),
      () => (stage() ? [stage()] : []),
      (/** @type {any} */ each) => stageCard(table, each, edition),
    ),
    during(table, () => !stage(), h("div", { class: "row" }, toMap)),
    table.isGameMaster &&
      during(table, () => !stage(), section(t("journey.plan"), planner(table, edition))),
    edition.roles,
  ];
}

/** @type {(table: any, journey: any) => HTMLElement} */
function journeyHeading(table, journey) {
  if (!journey) {
    const begin = formButton(table, { type: ownType(table, "begin_journey") }, { icon: "banner" });
    return screenHeading(t("screen.journey"), t("journey.none"), begin);
  }
  const end = !journey.stage && sendButton(table, { type: ownType(table, "end_journey") });
  return screenHeading(journey.destination ?? t("screen.journey"), journey.text, end);
}

/**
 * Large figures side by side, each named by the label `journey.NAME`.
 *
 * @param {Record<string, any>} figures
 * @param {string[]} names
 */
export function journeyFacts(figures, names) {
  /** @param {string} name */
  const draw = (name) => figure({ label: t(`journey.${name}`), value: figures[name] });
  return h("div", { class: "facts" }, names.filter((name) => name in figures).map(draw));
}

/** @type {(table: any, stage: any, edition: Edition) => HTMLElement} */
function stageCard(table, stage, edition) {
  const { facts, done, all } = edition.progress(stage);
  return section(
    stage.to ? t("journey.stage_to", stage) : table.term("stage"),
    facts,
    h(
      "div",
      { class: "row" },
      tally(done, all, stage.text),
      h("p", { class: "aside grow" }, stage.text),
      formButton(table, { type: ownType(table, "abandon_stage") }, { kind: "quiet" }),
    ),
  );
}

export const stageMakers = {
  season: allChips,
  to: (/** @type {any} */ spec) => text({ ...spec, label: t("journey.destination") }),
};

/** @type {(table: any, edition: Edition) => HTMLElement} */
function planner(table, edition) {
  const values = { route: [edition.leg], season: "summer" };
  // The next stage starts as this one was, but for its route.
  /** @type {(reply: any, command: any) => void} */
  const done = (_, { season, region, by, rolls }) => {
    Object.assign(values, { season, region, by, rolls });
  };
  return commandForm(
    table,
    { type: ownType(table, "travel_stage") },
    {
      values,
      fixed: ["type", "path"],
      makers: stageMakers,
      submit: t("journey.set_out"),
      done,
      ...edition.planner,
    },
  );
}

/**
 * A row for each hero, with a button for each role. `fields` are those that take or leave one.
 *
 * @param {any} table
 * @param {(sheet: any) => string[]} rolesOf
 * @param {(role: string, isHeld: boolean) => object} fields
 */
export function roleLedger(table, rolesOf, fields) {
  const type = ownType(table, "take_role");
  /** @type {{ value: string, label: string }[]} */
  const offered = choicesOf(unwrapped(table.command(type).schema.properties.role));
  /** @param {any} hero */
  const draw = (hero) => {
    const held = offered.filter(({ value }) => hero.roles.includes(value));
    const names = held.map(({ label }) => label).join(", ");
    if (!table.actsFor(hero)) return heroRow(hero, null, names);
    const open = offered.filter((role) => held.includes(role) || role.value !== hero.taken);
    const buttons = open.map((role) => {
      const pressed = held.includes(role);
      const command = { type, hero: hero.id, ...fields(role.value, pressed) };
      const key = `${hero.id} ${role.value}`;
      return sendButton(table, command, { label: role.label, key, pressed });
    });
    // On the road the rules may take a player's buttons away, so the roles are named as well.
    return heroRow(hero, hero.isOnRoad && !table.isGameMaster && names, buttons);
  };
  const list = h("ul", { class: "ledger" });
  /** @param {any[]} heroes */
  const update = (heroes) => {
    const taken = heroes.some(({ roles }) => roles.includes("guide")) && "guide";
    const isOnRoad = Boolean(table.company.journey?.stage);
    const rows = heroes.map((hero) => ({ ...hero, taken, isOnRoad }));
    redraw(list, rows, draw);
  };
  return followHeroes(table, list, (sheet) => ({ roles: rolesOf(sheet) }), update);
}
