// The fellowship: its pool between phases, and growth and undertakings during one.

import { h } from "../../../shared/dom.js";
import { commandForm } from "../../forms/command-form.js";
import { formButton } from "../../widgets/actions.js";
import { section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { during, heroLedger, heroRow, screenHeading } from "../ring/venture.js";

export function fellowshipScreen(table) {
  const phase = () => table.company.fellowship_phase;
  const heading = () => [{ place: phase()?.place, subtitle: table.company.display.subtitle }];
  const standing = (sheet) => ({ atRest: Boolean(phase()), means: meansOf(table, sheet, phase()) });
  const opening = commandForm(table, { type: "one_ring.fellowship_phase" });
  return [
    table.each(h("div"), heading, ({ place, subtitle }) =>
      screenHeading(
        place ?? t("screen.fellowship"),
        subtitle,
        place
          ? formButton(table, { type: "one_ring.adventuring_phase" })
          : formButton(table, { type: "one_ring.end_chapter" }, { icon: "book" }),
      ),
    ),
    table.isGameMaster && during(table, () => !phase(), section(t("fellowship.begin"), opening)),
    section(
      t("pane.company"),
      heroLedger(table, standing, (hero) => companionRow(table, hero)),
    ),
  ];
}

function companionRow(table, hero) {
  const move = (type) =>
    formButton(
      table,
      { type: `one_ring.${type}`, hero: hero.id },
      { label: t(`hero.${type}`), key: `${hero.id} ${type}` },
    );
  const moves = hero.atRest
    ? ["advance", "undertake", "spend_treasure"]
    : ["draw_hope", "name_focus", "give"];
  return heroRow(hero, hero.means.join(" · "), table.actsFor(hero) && moves.map(move));
}

/** What a hero has to spend, and what they have done with the phase. */
function meansOf(table, sheet, phase) {
  const points = ["advancement", "experience", "treasure"].map(
    (score) => `${table.term(score)} ${sheet[score]}`,
  );
  const focus = sheet.focus ? [`${table.term("focus")}: ${table.nameOf(sheet.focus)}`] : [];
  const undertaken = (phase?.undertaken[sheet.id] ?? []).map((each) => table.term(each));
  return [...points, ...focus, ...undertaken];
}
