// The first screen: the session, the game master's tools, and the state of play.

import { h } from "../../shared/dom.js";
import { sessionName } from "../shell/masthead.js";
import { formButton, sendButton } from "../widgets/actions.js";
import { linkButton } from "../widgets/buttons.js";
import { badges, panel, section } from "../widgets/display.js";
import { t } from "../words.js";

export function homeScreen(table) {
  const heading = () => {
    const { session, display } = table.company;
    return [{ session, subtitle: display.subtitle, badges: display.badges }];
  };
  const panels = () =>
    table.company.display.panels.filter(({ id }) => !table.kit.replacedPanels.includes(id));
  const beside = ({ label, command }) => table.plays && sendButton(table, command, { label });
  const draw = (each) => (table.kit.panels[each.id] ?? panel)(each, { beside, table });
  return [
    table.each(h("div"), heading, (state) => sessionHeading(table, state)),
    table.each(
      h("div", { class: "stack" }),
      () => stepsToTake(table),
      (steps) => firstSteps(table, steps),
    ),
    table.isGameMaster && table.kit.tools.length > 0 && tools(table),
    table.kit.board(table),
    table.each(h("div", { class: "stack" }), panels, (each) =>
      h("div", { class: "card" }, draw(each)),
    ),
  ];
}

function sessionHeading(table, { session, subtitle, badges: shown }) {
  return h(
    "header",
    { class: "heading" },
    h(
      "div",
      { class: "grow" },
      h("h2", null, session ? sessionName(session) : t("session.none")),
      subtitle && h("p", { class: "aside" }, subtitle),
      badges(shown),
    ),
    session
      ? formButton(table, { type: "session.close" }, { key: "session" })
      : formButton(
          table,
          { type: "session.open" },
          { key: "session", kind: "primary", icon: "book" },
        ),
  );
}

function stepsToTake(table) {
  const { characters, sessions } = table.company;
  const lacksSheet = table.isGameMaster
    ? !characters.length
    : !characters.some((each) => table.actsFor(each));
  const steps = [
    table.isGameMaster && table.members.length === 1 && !sessions.length && "members",
    table.plays && lacksSheet && (table.kit.creation ? "new" : "commands"),
  ].filter(Boolean);
  return steps.length ? [steps] : [];
}

function firstSteps(table, steps) {
  const draw = (step) =>
    h(
      "li",
      { class: "row" },
      h("p", { class: "grow" }, t(`steps.${step}_explained`)),
      linkButton(t(`steps.${step}`), table.link(step)),
    );
  return section(t("steps.title"), h("ol", { class: "steps" }, steps.map(draw)));
}

function tools(table) {
  const draw = ([icon, type]) => formButton(table, { type }, { icon, kind: "tool" });
  return h(
    "div",
    { class: "tools-grid", role: "group", "aria-label": t("tools") },
    table.kit.tools.map(draw),
  );
}
