// The journey: how far it has come, who does what, and the planner for the next stage.

import { h } from "../../../shared/dom.js";
import { commandForm } from "../../forms/command-form.js";
import { text } from "../../forms/inputs.js";
import { allChips, line } from "../../forms/layout.js";
import { choicesOf, unwrapped } from "../../forms/schema.js";
import { formButton, sendButton } from "../../widgets/actions.js";
import { linkButton } from "../../widgets/buttons.js";
import { figure, section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { during, heroLedger, heroRow, screenHeading, tally } from "../ring/venture.js";

export function journeyScreen(table) {
  const stage = () => table.company.journey?.stage;
  return [
    table.each(
      h("div"),
      () => [table.company.journey],
      (journey) => journeyHeading(table, journey),
    ),
    table.each(
      h("div", { class: "stack" }),
      () => (stage() ? [stage()] : []),
      (each) => stageCard(table, each),
    ),
    table.isGameMaster && during(table, () => !stage(), section(t("journey.plan"), planner(table))),
    h("div", { class: "row" }, linkButton(t("journey.on_map"), table.link("map"), { icon: "map" })),
    section(t("journey.roles"), roles(table)),
  ];
}

function journeyHeading(table, journey) {
  if (!journey) {
    const begin = formButton(table, { type: "one_ring.begin_journey" }, { icon: "banner" });
    return screenHeading(t("screen.journey"), t("journey.none"), begin);
  }
  const end = !journey.stage && sendButton(table, { type: "one_ring.end_journey" });
  return screenHeading(journey.destination ?? t("screen.journey"), journey.text, end);
}

function facts(figures) {
  const draw = (name) => figure({ label: t(`journey.${name}`), value: figures[name] });
  return h("div", { class: "facts" }, ["km", "days", "tests", "tn"].map(draw));
}

function stageCard(table, stage) {
  return section(
    stage.to ? t("journey.stage_to", stage) : table.term("stage"),
    facts(stage),
    h(
      "div",
      { class: "row" },
      tally(stage.tests_done, stage.tests, stage.text),
      h("p", { class: "aside grow" }, stage.text),
      formButton(table, { type: "one_ring.abandon_stage" }, { kind: "quiet" }),
    ),
  );
}

function planner(table) {
  const values = { route: [{ hexes: 1, terrain: "easy" }], season: "summer" };
  return commandForm(
    table,
    { type: "one_ring.travel_stage" },
    {
      values,
      fixed: ["type", "path"],
      makers: {
        season: allChips,
        to: (spec) => text({ ...spec, label: t("journey.destination") }),
      },
      preview: async (_, command) => facts((await table.preview(command)).facts),
      layout: (field) => [
        field("to", "region", "by"),
        field("route"),
        line(field("season", "rolls")),
        line(field("secret", "shared_with")),
      ],
      submit: t("journey.set_out"),
      // The next stage starts as this one was, but for its route.
      done: (_, { season, region, by, rolls }) =>
        Object.assign(values, { season, region, by, rolls }),
    },
  );
}

function roles(table) {
  const offered = choicesOf(unwrapped(table.command("one_ring.take_role").schema.properties.role));
  const draw = (hero) => {
    const choice = ({ value, label }) => {
      const isHeld = hero.role === value;
      const command = {
        type: "one_ring.take_role",
        hero: hero.id,
        ...(!isHeld && { role: value }),
      };
      return sendButton(table, command, { label, key: `${hero.id} ${value}`, pressed: isHeld });
    };
    if (table.actsFor(hero)) return heroRow(hero, null, offered.map(choice));
    return heroRow(hero, null, offered.find(({ value }) => value === hero.role)?.label);
  };
  return heroLedger(table, ({ role }) => ({ role }), draw);
}
