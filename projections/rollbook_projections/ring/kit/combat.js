// The combat board: who faces whom, and under it the moves of whoever is chosen.

import { h } from "../../../shared/dom.js";
import { commandForm } from "../../forms/command-form.js";
import { named } from "../../forms/references.js";
import { choicesOf } from "../../forms/schema.js";
import { formButton, sendButton } from "../../widgets/actions.js";
import { badges, gauge, section } from "../../widgets/display.js";
import { icon } from "../../widgets/icons.js";
import { t } from "../../words.js";
import { bestiary } from "./bestiary.js";
import { during, heroOf, ownType, screenHeading } from "./venture.js";

/**
 * What an edition brings to the screen.
 *
 * @typedef {object} Edition
 * @property {Record<Side, string[]>} moves The verbs for a hero and for a foe, the usual one first.
 * @property {string} floor The score at which Endurance makes a hero weary.
 * @property {string[]} [tools] More verbs for the round.
 * @property {(table: any) => any} [bestiaryTools]
 * @property {(table: any, stance: string) => boolean} [hasStance] By default, it has them all.
 *
 * @typedef {"hero" | "foe"} Side
 * @typedef {{ side: Side, id: string, key: string, engaged: string[], [field: string]: any }} Combatant
 * @typedef {{ engaged: boolean, members: Combatant[] }} Melee
 * @typedef {Pick<Combatant, "side" | "id"> & { name: string, up: boolean, stance?: string }} Actor
 * @typedef {(key: string) => void} Picker
 * @typedef {{ value: string, label: string }} Stance
 */

/** @type {Record<string, (table: any) => any>} */
export const references = {
  foe: ({ company }) =>
    named(company.combat?.foes.filter((/** @type {Combatant} */ { out }) => !out) ?? []),
  adversary: ({ company }) => named(company.adversaries),
};

/**
 * @param {any} table
 * @param {Edition} edition
 */
export function combatScreen(table, edition) {
  const combat = () => table.company.combat;
  const mayBegin = () => !combat() && table.company.adversaries.length > 0;
  /** @param {string | null} text */
  const heading = (text) =>
    text ? screenHeading(text) : screenHeading(t("screen.combat"), t("combat.none"));
  return [
    table.each(h("div"), () => [combat()?.text ?? null], heading),
    during(table, combat, battlefield(table, edition)),
    table.isGameMaster && [
      during(table, combat, roundTools(table, edition)),
      during(
        table,
        mayBegin,
        section(t("combat.begin"), commandForm(table, { type: ownType(table, "begin_combat") })),
      ),
      table.hidesSecrets
        ? h("p", { class: "aside" }, t("combat.bestiary_hidden"))
        : bestiary(table, edition.bestiaryTools),
    ],
  ];
}

/**
 * @param {any} table
 * @param {Edition} edition
 */
function roundTools(table, edition) {
  /** @type {(type: string, looks?: any) => any} */
  const tool = (type, looks) => formButton(table, { type: ownType(table, type) }, looks);
  return h(
    "div",
    { class: "row moves" },
    tool("play_round", { icon: "die" }),
    tool("reinforce", { icon: "plus", label: t("combat.reinforce") }),
    edition.tools?.map((type) => tool(type, { label: t(`combat.${type}`) })),
    tool("end_combat"),
  );
}

/**
 * @param {any} table
 * @param {Edition} edition
 */
function battlefield(table, edition) {
  /** @type {{ key?: string, turn?: string }} */
  let picked = {};
  const turn = () => table.company.combat?.turn_text;
  /** @type {Picker} */
  const pick = (key) => {
    picked = { key, turn: turn() };
    table.changed();
  };
  // A pick lasts for the turn. Without one, it is whoever is to act, or else one's own hero.
  const chosen = () => {
    const playable = combatants(table, edition).filter((each) => each.playable);
    const own = playable.find(({ player }) => player === table.actor);
    const up = playable.find((each) => each.up);
    /** @param {Combatant} combatant */
    const isPicked = ({ key }) => key === picked.key && turn() === picked.turn;
    return playable.find(isPicked) ?? up ?? own ?? playable[0];
  };
  const board = () => {
    const { key } = chosen() ?? {};
    return melees(
      combatants(table, edition).map((each) => ({ ...each, chosen: each.key === key })),
    );
  };
  const moves = () => {
    const { side, id, name, up, stance, next_stance } = chosen() ?? {};
    return id ? [{ side, id, name, up, stance: next_stance ?? stance }] : [];
  };
  return h(
    "div",
    { class: "battlefield" },
    table.each(h("div", { class: "melees" }), board, (/** @type {Melee} */ each) =>
      drawMelee(table, each, pick),
    ),
    table.each(h("div"), moves, (/** @type {Actor} */ each) => drawMoves(table, edition, each)),
  );
}

/**
 * @param {any} table
 * @returns {Stance[]}
 */
function stancesOf(table) {
  return choicesOf(table.command(ownType(table, "take_stance")).schema.properties.stance);
}

/**
 * The heroes in the order of their stances, which is the order of play, and then the foes.
 *
 * @param {any} table
 * @param {Edition} edition
 * @returns {Combatant[]}
 */
function combatants(table, edition) {
  /** @type {{ heroes?: any[], foes?: any[] }} */
  const { heroes = [], foes = [] } = table.company.combat ?? {};
  /** @param {Combatant} hero */
  const place = ({ stance }) => stancesOf(table).findIndex(({ value }) => value === stance);
  /** @type {(fighter: any) => Combatant} */
  const hero = (fighter) => {
    /** @type {{ id: string, player: string, scores: any[], badges: any[] }} */
    const { id, player, scores, badges } = heroOf(table, fighter.hero);
    const [endurance, fatigue] = ["endurance", edition.floor].map((score) =>
      scores.find((each) => each.id === score),
    );
    return {
      ...fighter,
      side: "hero",
      id,
      key: `hero ${id}`,
      player,
      gauges: [[endurance, fatigue]],
      badges: badges.filter((badge) => badge.id !== fighter.stance),
      playable: !fighter.out && table.actsFor({ player }),
    };
  };
  const { properties } = table.command(ownType(table, "define_adversary")).schema;
  /** @type {(foe: any) => Combatant} */
  const foe = ({ sheet, ...each }) => ({
    ...each,
    side: "foe",
    key: `foe ${each.id}`,
    gauges: ["endurance", "hate"]
      .filter((id) => each[id] && !each.out)
      .map((id) => [
        {
          id,
          label: properties[id === "hate" && sheet?.resolve ? "resolve" : id].title,
          value: each[id].current,
          max: each[id].max,
        },
      ]),
    playable: !each.out && table.isGameMaster && table.plays,
  });
  return [...heroes.map(hero).sort((one, other) => place(one) - place(other)), ...foes.map(foe)];
}

/**
 * Those who are engaged with one another, group by group, and last all who face nobody.
 *
 * @param {Combatant[]} all
 * @returns {Melee[]}
 */
function melees(all) {
  /** @param {Combatant} combatant */
  const opponents = ({ side, engaged, out }) =>
    out ? [] : all.filter((each) => each.side !== side && !each.out && engaged.includes(each.id));
  /** @type {Set<Combatant>[]} */
  const groups = [];
  for (const first of all.filter((each) => opponents(each).length)) {
    if (groups.some((group) => group.has(first))) continue;
    const group = new Set([first]);
    for (const member of group) for (const each of opponents(member)) group.add(each);
    groups.push(group);
  }
  const apart = all.filter((each) => !groups.some((group) => group.has(each)));
  return [
    ...groups.map((group) => ({ engaged: true, members: all.filter((each) => group.has(each)) })),
    ...(apart.length ? [{ engaged: false, members: apart }] : []),
  ];
}

/**
 * @param {any} table
 * @param {Melee} melee
 * @param {Picker} pick
 */
function drawMelee(table, { engaged, members }, pick) {
  const [heroes, foes] = ["hero", "foe"].map((side) => members.filter((e) => e.side === side));
  // With several on both sides, the row alone does not say who faces whom.
  const isTangled = engaged && heroes.length > 1 && foes.length > 1;
  /** @param {Combatant} combatant */
  const facing = ({ side, engaged: ids }) =>
    isTangled && side === "foe" && ids.map((id) => table.nameOf(id)).join(", ");
  /** @type {(label: string, side: Combatant[]) => HTMLElement} */
  const list = (label, side) =>
    h(
      "ul",
      { "aria-label": label },
      side.map((each) => drawCombatant(each, facing(each), pick)),
    );
  return h(
    "div",
    { class: "melee" },
    list(t("pane.company"), heroes),
    h("span", null, engaged && icon("swords")),
    list(t("combat.enemy"), foes),
  );
}

/**
 * @param {Combatant} combatant
 * @param {string | false} facing
 * @param {Picker} pick
 */
function drawCombatant(combatant, facing, pick) {
  const { key, name, text, stance_label, up, acted, out, gauges, playable, chosen } = combatant;
  const turn = up ? t("combat.up") : acted && t("combat.acted");
  const state = out ? text : [stance_label, facing, turn].filter(Boolean).join(" · ");
  const control = playable && { "aria-pressed": chosen, "data-key": key, onclick: () => pick(key) };
  return h(
    "li",
    { "aria-label": name },
    h(
      playable ? "button" : "div",
      { class: ["combatant", up && "up", out && "out"], title: text, ...control },
      h("b", null, name),
      h("span", { class: "state" }, state),
      h(
        "span",
        { class: "gauges" },
        gauges.map((/** @type {[any, any]} */ each) => gauge(...each)),
      ),
      !out && badges(combatant.badges),
    ),
  );
}

/**
 * @param {any} table
 * @param {Edition} edition
 * @param {Actor} actor
 */
function drawMoves(table, edition, { side, id, name, up, stance }) {
  /** @param {Stance} choice */
  const takeStance = ({ value, label }) =>
    sendButton(
      table,
      { type: ownType(table, "take_stance"), hero: id, stance: value },
      { label, key: `${id} ${value}`, pressed: value === stance },
    );
  /** @type {(type: string, index: number) => any} */
  const move = (type, index) =>
    formButton(
      table,
      { type: ownType(table, type), [side]: id },
      {
        label: t(`combat.${type}`),
        key: `${id} ${type}`,
        kind: up && index === 0 && "primary",
        form: side === "foe" ? { subtitle: name } : undefined,
      },
    );
  const moves = edition.moves[side].map(move);
  const stances = stancesOf(table).filter(({ value }) => edition.hasStance?.(table, value) ?? true);
  return h(
    "div",
    { class: "action", role: "group", "aria-label": t("combat.moves", { name }) },
    h("div", { class: "row moves" }, h("b", null, name), moves),
    side === "hero" && h("div", { class: "stances" }, stances.map(takeStance)),
  );
}
