// An encounter: the hosts' patience, and where each hero stands with them.

import { h } from "../../../shared/dom.js";
import { commandForm } from "../../forms/command-form.js";
import { line } from "../../forms/layout.js";
import { formButton } from "../../widgets/actions.js";
import { figure, section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { during, heroOf, heroRow, screenHeading } from "../ring/venture.js";

export function encounterScreen(table) {
  const encounter = () => table.company.encounter;
  const summary = () => [encounter() && { ...encounter(), heroes: null }];
  const guests = () =>
    encounter()?.heroes.map((guest) => ({
      ...guest,
      id: guest.hero,
      player: heroOf(table, guest.hero).player,
    })) ?? [];
  const layout = (field) => [
    field("hosts", "culture"),
    line(field("measure", "modifier")),
    field("prejudices"),
  ];
  return [
    table.each(h("div"), summary, (each) =>
      each ? standing(table, each) : screenHeading(t("screen.encounter"), t("encounter.none")),
    ),
    during(
      table,
      encounter,
      section(
        t("pane.company"),
        table.each(h("ul", { class: "ledger" }), guests, (guest) => guestRow(table, guest)),
      ),
    ),
    table.isGameMaster &&
      during(
        table,
        () => !encounter(),
        section(
          t("encounter.begin"),
          commandForm(table, { type: "one_ring.begin_encounter" }, { layout }),
        ),
      ),
  ];
}

function standing(table, encounter) {
  const draw = (name) => figure({ label: t(`encounter.${name}`), value: encounter[name] });
  return h(
    "div",
    { class: "stack" },
    screenHeading(
      encounter.hosts,
      encounter.text,
      formButton(table, { type: "one_ring.end_encounter" }),
    ),
    h("div", { class: "card facts" }, ["tolerance", "failures", "successes"].map(draw)),
  );
}

function guestRow(table, guest) {
  const move = (type, label) =>
    formButton(
      table,
      { type, hero: guest.id },
      { label: t(label), key: `${guest.id} ${type}` },
    );
  return heroRow(
    guest,
    guest.text,
    table.actsFor(guest) && [
      guest.reception !== "introduced" &&
        move("one_ring.introduce", "encounter.introduce"),
      move("one_ring.roll", "roll"),
    ],
  );
}
