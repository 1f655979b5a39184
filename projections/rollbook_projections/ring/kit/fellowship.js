// The fellowship: its pool between phases, and growth and undertakings during one.

import { h } from "../../../shared/dom.js";
import { commandForm } from "../../forms/command-form.js";
import { formButton } from "../../widgets/actions.js";
import { section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { during, heroLedger, heroRow, ownType, screenHeading } from "./venture.js";

/**
 * @typedef {object} Edition
 * @property {string[]} points The scores that a hero has to spend.
 * @property {(phase: any, hero: string) => string[]} undertaken
 * @property {(atRest: boolean) => string[]} moves The verbs of a hero's buttons.
 * @property {(table: any) => any} [more] What goes below the company.
 */

/**
 * @param {any} table
 * @param {Edition} edition
 */
export function fellowshipScreen(table, edition) {
  const phase = () => table.company.fellowship_phase;
  /** @param {string} verb */
  const command = (verb) => ({ type: ownType(table, verb) });
  const heading = () => [{ place: phase()?.place, subtitle: table.company.display.subtitle }];
  /** @param {any} sheet */
  const standing = (sheet) => ({
    atRest: Boolean(phase()),
    means: [
      ...edition.points.map((score) => `${table.term(score)}\u00a0${sheet[score]}`),
      ...(sheet.focus ? [`${table.term("focus")}: ${table.nameOf(sheet.focus)}`] : []),
      ...(phase() ? edition.undertaken(phase(), sheet.id) : []).map((each) => table.term(each)),
    ],
  });
  /** @param {any} hero */
  const row = (hero) => {
    const moves = edition.moves(hero.atRest).map((verb) => heroButton(table, hero.id, verb));
    return heroRow(hero, hero.means.join(" · "), table.actsFor(hero) && moves);
  };
  const opening = commandForm(table, command("fellowship_phase"));
  return [
    table.each(h("div"), heading, (/** @type {any} */ { place, subtitle }) =>
      screenHeading(
        place ?? t("screen.fellowship"),
        subtitle,
        place
          ? formButton(table, command("adventuring_phase"))
          : formButton(table, command("end_chapter"), /** @type {any} */ ({ icon: "book" })),
      ),
    ),
    table.isGameMaster && during(table, () => !phase(), section(t("fellowship.begin"), opening)),
    section(t("pane.company"), heroLedger(table, standing, row)),
    edition.more?.(table),
  ];
}

/**
 * Opens the form of one of a hero's commands, for as long as the rules would take it.
 *
 * @param {any} table
 * @param {string} hero
 * @param {string} verb
 * @param {string} [icon]
 */
export function heroButton(table, hero, verb, icon) {
  const looks = { icon, label: t(`hero.${verb}`), key: `${hero} ${verb}` };
  return formButton(table, { type: ownType(table, verb), hero }, /** @type {any} */ (looks));
}
