// The table's first screen: the order of turns, the company's counters and clocks, and the tables.

import { h } from "../../../shared/dom.js";
import { openForm } from "../../forms/command-form.js";
import { redraw } from "../../redraw.js";
import { formButton, sendButton } from "../../widgets/actions.js";
import { button, iconButton } from "../../widgets/buttons.js";
import { section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { counterControl } from "./counters.js";
import { templateChooser } from "./templates.js";

/** @param {any} table */
export function board(table) {
  const isMaster = table.isGameMaster && table.plays;
  /** @type {(isShown: (company: any) => unknown, draw: (table: any) => unknown) => HTMLElement} */
  const card = (isShown, draw) =>
    table.each(
      h("div", { class: "stack" }),
      () => (isShown(table.company) ? [true] : []),
      () => draw(table),
    );
  return [
    card(({ templates, characters }) => isMaster && !templates.length && !characters.length, start),
    card(({ round, characters }) => round !== null || (isMaster && characters.length), turns),
    card(({ counters }) => counters.length, companyCounters),
    card(({ tables }) => tables.length, randomTables),
  ];
}

/** @param {any} table */
function start(table) {
  return section(
    t("templates.choose"),
    h("p", { class: "aside" }, t("templates.choose_explained")),
    templateChooser(table),
  );
}

/** @param {any} table */
function turns(table) {
  const places = () =>
    table.company.order.map((/** @type {any} */ place) => {
      const sheet = table.company.characters.find(
        (/** @type {any} */ { id }) => id === place.character,
      );
      const score = sheet?.scores.find((/** @type {any} */ { max }) => max !== undefined);
      return { ...place, score, hasSheet: Boolean(sheet), acts: sheet && table.actsFor(sheet) };
    });
  /** @type {(verb: string, looks?: object) => any} */
  const send = (verb, looks) => sendButton(table, { type: `freeform.${verb}` }, looks);
  /** @param {{ round: number | null }} state */
  const controls = ({ round }) =>
    h(
      "div",
      { class: "row" },
      round === null
        ? send("begin_turns", { icon: "swords" })
        : [
            send("next_turn", { kind: "primary", label: round ? undefined : t("turns.first") }),
            button(t("turns.add_sheet"), () => addSheet(table), { icon: "plus" }),
            send("add_to_turns", { icon: "plus", label: t("turns.add_name") }),
            send("stop_turns", { kind: "quiet" }),
          ],
    );
  const stage = () => [{ round: table.company.round && 1 }];
  return section(
    table.term("panel.order"),
    table.each(h("ol", { class: "order" }), places, (/** @type {any} */ each) =>
      placeRow(table, each),
    ),
    table.isGameMaster && table.plays && table.each(h("div"), stage, controls),
  );
}

/**
 * The form starts on a sheet with no place, so that a slip rolls nobody's initiative again.
 *
 * @param {any} table
 */
function addSheet(table) {
  /** @type {{ order: { character?: string }[], characters: { id: string }[] }} */
  const { order, characters } = table.company;
  const next = characters.filter(({ id }) => order.every((place) => place.character !== id)).pop();
  openForm(table, { type: "freeform.initiative" }, { values: { character: next?.id } });
}

/**
 * @param {any} table
 * @param {any} place
 */
function placeRow(table, { number, name, initiative, character, hidden, up, score, ...seen }) {
  const adjust = seen.acts && { type: "freeform.adjust", character };
  const leave = { type: "freeform.leave_turns", place: String(number) };
  return h(
    "li",
    { "aria-label": name, "aria-current": up ? "step" : null },
    h("b", { class: "initiative" }, initiative),
    h(
      "span",
      { class: "grow" },
      seen.hasSheet ? h("a", { href: table.link("sheet", character) }, name) : name,
      " ",
      hidden && h("span", { class: "badge warning" }, t("board.secret")),
    ),
    score && counterControl(table, { ...score, name: score.label, current: score.value }, adjust),
    remover(table, leave, name),
  );
}

/**
 * @param {any} table
 * @param {{ type: string } & Record<string, string>} command
 * @param {string} item
 */
function remover(table, command, item) {
  const remove = async () => {
    const { error } = await table.send(command);
    if (error) table.tell(error);
  };
  return table.maySend(command.type) && iconButton("close", t("list.remove", { item }), remove);
}

/** @param {any} table */
function companyCounters(table) {
  /** @param {any} counter */
  const draw = (counter) => {
    const { id, name, is_clock, secret_seq: seq, isSecret } = counter;
    const mayMove = table.plays && (table.isGameMaster || !is_clock);
    const reveal = { label: t("board.reveal"), icon: "eye", kind: "quiet" };
    return h(
      "li",
      { class: isSecret && "is-secret" },
      counterControl(table, counter, mayMove && { type: "freeform.adjust_company" }),
      isSecret && h("span", { class: "badge warning" }, t("board.secret")),
      isSecret && formButton(table, { type: "campaign.reveal", seq }, reveal),
      remover(table, { type: "freeform.remove_counter", counter: id }, name),
    );
  };
  const list = h("ul", { class: "shared" });
  // One that came in secret may have been revealed since, and then the public sees it.
  const update = async () => {
    /** @type {{ id: string, secret_seq: number | null }[]} */
    const all = table.company.counters;
    /** @type {{ counters: { id: string }[] }} */
    const { counters: open } = all.some(({ secret_seq }) => secret_seq)
      ? await table.get(["company"], { public: true })
      : table.company;
    const marked = all.map((each) => ({ ...each, isSecret: !open.some((o) => o.id === each.id) }));
    redraw(list, marked, draw);
  };
  return section(t("board.counters"), table.followRemote(list, update));
}

/** @param {any} table */
function randomTables(table) {
  /** @param {{ id: string, name: string }} shown */
  const draw = ({ id, name }) => {
    const roll = { type: "freeform.roll_table", table: id };
    const edit = () => openForm(table, { type: "freeform.write_table", table: id });
    return h(
      "li",
      { "aria-label": name },
      h("span", { class: "grow" }, name),
      h(
        "span",
        { class: "row" },
        sendButton(table, roll, { label: t("board.roll"), icon: "die" }),
        sendButton(table, { ...roll, secret: true }, { label: t("board.roll_secretly") }),
        table.plays && iconButton("quill", t("board.edit", { name }), edit),
        remover(table, { type: "freeform.remove_table", table: id }, name),
      ),
    );
  };
  return section(
    table.term("panel.tables"),
    table.each(h("ul", { class: "shared" }), () => table.company.tables, draw),
  );
}
