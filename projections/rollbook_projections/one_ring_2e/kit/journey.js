// The second edition's journey: hexes, marching tests and events, and roles that may double up.

import { h } from "../../../shared/dom.js";
import { aside, line } from "../../forms/layout.js";
import { section } from "../../widgets/display.js";
import { percent, t } from "../../words.js";
import { journeyFacts, roleLedger, stageMakers, travelScreen } from "../ring/journey.js";
import { records } from "../ring/parts.js";
import { during } from "../ring/venture.js";
import { heroRoll } from "./forms.js";

/** @param {any} table */
function vacancies(table) {
  const vacant = Object.entries(table.company.roles ?? {}).filter(([, heroes]) => !heroes.length);
  const roles = vacant.map(([role]) => table.term(role)).join(", ");
  return roles && t("journey.vacant", { roles });
}

/** @type {(table: any, command: any) => Promise<any>} */
async function stageOdds(table, command) {
  const { facts, chances } = await table.preview(command);
  /** @param {any} chance */
  const draw = (chance) => h("li", null, h("b", null, percent(chance)), chance.label);
  return [
    journeyFacts(facts, ["hexes", "days", "tests", "events"]),
    h("ul", { class: "helps" }, chances.map(draw)),
    vacancies(table) && aside(vacancies(table)),
  ];
}

const stageForm = {
  makers: { ...stageMakers, route: records(["hexes", "terrain"], {}) },
  preview: stageOdds,
  layout: (/** @type {import("./forms.js").Field} */ field) => [
    field("to", "region"),
    field("route"),
    line(field("season", "by", "forced")),
    line(field("rolls")),
  ],
};

export const journeyForms = {
  "one_ring_2e.travel_stage": () => ({ ...stageForm, submit: t("journey.set_out") }),
  "one_ring_2e.face_event": heroRoll([]),
};

/** @param {any} stage */
function progress({ hexes, step, days, days_done }) {
  const figures = { left: hexes - step, days_done, days_in_all: days };
  return { facts: journeyFacts(figures, Object.keys(figures)), done: step, all: hexes };
}

/** @param {any} table */
export function journeyScreen(table) {
  const ledger = roleLedger(
    table,
    ({ roles }) => roles,
    (role, isHeld) => ({ role, give_up: isHeld }),
  );
  const vacant = aside("");
  table.follow(vacant, () => {
    vacant.textContent = vacancies(table);
    vacant.hidden = !vacant.textContent;
  });
  return travelScreen(table, {
    progress,
    leg: { hexes: 1, terrain: "open" },
    planner: stageForm,
    roles: during(table, () => table.company.roles, section(t("journey.roles"), vacant, ledger)),
  });
}
