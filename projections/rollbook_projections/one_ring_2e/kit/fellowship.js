// The fellowship's screen: the pool, growth and undertakings, and the game master's rewards.

import { h } from "../../../shared/dom.js";
import { formButton } from "../../widgets/actions.js";
import { section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { fellowshipScreen } from "../ring/fellowship.js";

const REWARDS = ["award", "find_hoard", "share_treasure", "name_patron"];

/** @param {any} table */
function rewards(table) {
  const buttons = REWARDS.map((verb) => formButton(table, { type: `one_ring_2e.${verb}` }));
  return (
    table.isGameMaster && section(t("fellowship.rewards"), h("div", { class: "row" }, buttons))
  );
}

/** @param {any} table */
export function companyScreen(table) {
  return fellowshipScreen(table, {
    points: ["skill_points", "adventure_points", "treasure"],
    undertaken: (/** @type {{ undertaken: string[][] }} */ { undertaken }, hero) =>
      undertaken.filter(([doer]) => doer === hero).map(([, deed]) => deed),
    moves: (atRest) => [
      ...(atRest ? ["advance", "undertake", "spend_treasure"] : []),
      ...["draw_hope", "name_focus", "give", "stow_treasure"],
    ],
    more: rewards,
  });
}
