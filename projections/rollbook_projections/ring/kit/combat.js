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

export const references = {
  foe: ({ company }) => named(company.combat?.foes.filter(({ out }) => !out) ?? []),
  adversary: ({ company }) => named(company.adversaries),
};

// An edition gives the verbs of its `moves` for a hero and for a foe, and the score that is the
// `floor` of Endurance. It may add `tools` for the round, and `bestiaryTools`.
export function combatScreen(table, edition) {
  const combat = () => table.company.combat;
  const mayBegin = () => !combat() && table.company.adversaries.length > 0;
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

function roundTools(table, edition) {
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

function battlefield(table, edition) {
  let picked = {};
  const turn = () => table.company.combat?.turn_text;
  const pick = (key) => {
    picked = { key, turn: turn() };
    table.changed();
  };
  // A pick lasts for the turn. Without one, it is whoever is to act, or else one's own hero.
  const chosen = () => {
    const playable = combatants(table, edition).filter((each) => each.playable);
    const own = playable.find(({ player }) => player === table.actor);
    const up = playable.find((each) => each.up);
    const isPicked = ({ key }) => key === picked.key && turn() === picked.turn;
    return playable.find(isPicked) ?? up ?? own ?? playable[0];
  };
  const board = () => {
    const { key } = chosen() ?? {};
    return melees(combatants(table, edition).map((each) => ({ ...each, chosen: each.key === key })));
  };
  const moves = () => {
    const { side, id, name, up, stance, next_stance } = chosen() ?? {};
    return id ? [{ side, id, name, up, stance: next_stance ?? stance }] : [];
  };
  return h(
    "div",
    { class: "battlefield" },
    table.each(h("div", { class: "melees" }), board, (each) => drawMelee(table, each, pick)),
    table.each(h("div"), moves, (each) => drawMoves(table, edition, each)),
  );
}

function stancesOf(table) {
  return choicesOf(table.command(ownType(table, "take_stance")).schema.properties.stance);
}

/** The heroes in the order of their stances, which is the order of play, and then the foes. */
function combatants(table, edition) {
  const { heroes = [], foes = [] } = table.company.combat ?? {};
  const place = ({ stance }) => stancesOf(table).findIndex(({ value }) => value === stance);
  const hero = (fighter) => {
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
  const foe = ({ sheet, ...each }) => ({
    ...each,
    side: "foe",
    key: `foe ${each.id}`,
    gauges: ["endurance", "hate"]
      .filter((id) => each[id] && !each.out)
      .map((id) => [
        { id, label: properties[id === "hate" && sheet?.resolve ? "resolve" : id].title, value: each[id].current, max: each[id].max },
      ]),
    playable: !each.out && table.isGameMaster && table.plays,
  });
  return [...heroes.map(hero).sort((one, other) => place(one) - place(other)), ...foes.map(foe)];
}

/** Those who are engaged with one another, group by group, and last all who face nobody. */
function melees(all) {
  const opponents = ({ side, engaged, out }) =>
    out ? [] : all.filter((each) => each.side !== side && !each.out && engaged.includes(each.id));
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

function drawMelee(table, { engaged, members }, pick) {
  const [heroes, foes] = ["hero", "foe"].map((side) => members.filter((e) => e.side === side));
  // With several on both sides, the row alone does not say who faces whom.
  const isTangled = engaged && heroes.length > 1 && foes.length > 1;
  const facing = ({ side, engaged: ids }) =>
    isTangled && side === "foe" && ids.map((id) => table.nameOf(id)).join(", ");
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
        gauges.map((each) => gauge(...each)),
      ),
      !out && badges(combatant.badges),
    ),
  );
}

function drawMoves(table, edition, { side, id, name, up, stance }) {
  const takeStance = ({ value, label }) =>
    sendButton(
      table,
      { type: ownType(table, "take_stance"), hero: id, stance: value },
      { label, key: `${id} ${value}`, pressed: value === stance },
    );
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
  return h(
    "div",
    { class: "action", role: "group", "aria-label": t("combat.moves", { name }) },
    h("div", { class: "row moves" }, h("b", null, name), moves),
    side === "hero" && h("div", { class: "stances" }, stancesOf(table).map(takeStance)),
  );
}
