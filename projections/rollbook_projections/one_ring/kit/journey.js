// The first edition's journey: kilometres, fatigue tests, and one role a hero.

import { line } from "../../forms/layout.js";
import { section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { journeyFacts, roleLedger, travelScreen } from "../ring/journey.js";

/** @param {any} figures */
const facts = (figures) => journeyFacts(figures, ["km", "days", "tests", "tn"]);

/** @param {any} table */
export function journeyScreen(table) {
  const roles = roleLedger(
    table,
    ({ role }) => [role],
    (role, isHeld) => (isHeld ? {} : { role }),
  );
  return travelScreen(table, {
    progress: (stage) => ({ facts: facts(stage), done: stage.tests_done, all: stage.tests }),
    leg: { hexes: 1, terrain: "easy" },
    planner: {
      preview: async (/** @type {any} */ _, /** @type {any} */ command) =>
        facts((await table.preview(command)).facts),
      layout: (/** @type {(...names: string[]) => any[]} */ field) => [
        field("to", "region", "by"),
        field("route"),
        line(field("season", "rolls")),
        line(field("secret", "shared_with")),
      ],
    },
    roles: section(t("journey.roles"), roles),
  });
}
