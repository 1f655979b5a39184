// How the frequent commands of heroes are arranged.

import { h } from "../../../shared/dom.js";
import { allChips, aside, line } from "../../forms/layout.js";
import { drawOdds } from "../../forms/odds.js";
import { percent, t } from "../../words.js";
import { rollForm, titledBySkill } from "../ring/roll-form.js";

/** @typedef {(...names: string[]) => any[]} Field */

const HELPS = ["without_hope", "with_hope", "with_support", "with_both"];

/**
 * The odds of the roll as it stands, and below them its chance with each kind of help.
 *
 * @param {any} preview
 */
function drawHelpedOdds(preview) {
  /** @type {any[]} */
  const all = preview.chances;
  const helps = all.filter(({ id }) => HELPS.includes(id));
  /** @param {any} chance */
  const draw = (chance) => h("li", null, h("b", null, percent(chance)), chance.label);
  return [
    drawOdds({ ...preview, chances: all.filter((each) => !helps.includes(each)) }),
    helps.length > 1 && h("ul", { class: "helps" }, helps.map(draw)),
  ];
}

/**
 * The form of any command in which a hero rolls. `stated` are its own fields.
 *
 * @param {string[]} stated
 * @param {{ makers?: object, open?: string[] }} [how]
 */
export function heroRoll(stated, { makers, open = [] } = {}) {
  /** @param {Field} field */
  const layout = (field) => [
    line(field("hero", ...stated)),
    line(field("hope", "inspired", "magical", "useful_item", "support")),
    line(field("favoured", "ill_favoured", "extra_dice", "tn")),
    line(field("dice", "secret", "blind", "to")),
  ];
  return rollForm(layout, { makers, open: [...open, "hope", "support"], draw: drawHelpedOdds });
}

/** @param {(field: Field) => any} layout */
const laidOut = (layout) => () => ({ layout });

/** @param {...string} names */
function inChips(...names) {
  return () => ({ makers: Object.fromEntries(names.map((name) => [name, allChips])) });
}

export const heroForms = {
  "one_ring_2e.roll": titledBySkill(heroRoll(["skill"])),
  "one_ring_2e.treat": heroRoll(["patient"], { open: ["patient"] }),
  "one_ring_2e.sing": heroRoll(["song"]),
  "one_ring_2e.call_roll": laidOut((field) => [
    line(field("skill", "test", "shadow")),
    line(field("heroes"), aside(t("call.everyone"))),
    line(field("favoured", "ill_favoured", "extra_dice", "tn")),
    line(field("secret", "blind", "to")),
  ]),
  "one_ring_2e.adjust": laidOut((field) => [
    field("hero", "reason"),
    line(field("endurance", "hope", "shadow", "fatigue", "treasure")),
  ]),
  "one_ring_2e.bout_of_madness": laidOut((field) => field("hero", "flaw", "note")),
  "one_ring_2e.harm": inChips("source"),
  "one_ring_2e.set_condition": inChips("condition"),
  "one_ring_2e.spend_icon": inChips("on"),
  "one_ring_2e.advance": inChips("raise"),
  "one_ring_2e.undertake": inChips("undertaking"),
};
