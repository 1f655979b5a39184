// The fellowship's screen.

import { fellowshipScreen } from "../ring/fellowship.js";

export function companyScreen(table) {
  return fellowshipScreen(table, {
    points: ["advancement", "experience", "treasure"],
    undertaken: (phase, hero) => phase.undertaken[hero] ?? [],
    moves: (atRest) =>
      atRest ? ["advance", "undertake", "spend_treasure"] : ["draw_hope", "name_focus", "give"],
  });
}
