// A counter that is moved with a tap, be it a character's, the company's or a clock.

import { fill, h } from "../../../shared/dom.js";
import { newId } from "../../../shared/socket.js";
import { stepper } from "../../forms/inputs.js";
import { iconButton, tryButton } from "../../widgets/buttons.js";
import { openDialog } from "../../widgets/dialog.js";
import { figure, gauge } from "../../widgets/display.js";
import { t } from "../../words.js";

const GATHERING_MS = 600;

/**
 * @typedef {object} Counter
 * @property {string} id
 * @property {string} name
 * @property {number} current
 * @property {number | null} [max]
 * @property {boolean} [is_clock]
 */

/**
 * Taps in quick succession are sent as one command, so three points of damage are one entry.
 *
 * @param {any} table
 * @param {Counter} counter
 * @param {object | false} command What moves it, but for the counter and the amount.
 */
export function counterControl(table, counter, command) {
  const { id, name } = counter;
  if (!command) return h("div", { class: "counter" }, reading(counter));
  // With an id of its own, it is never taken for a double tap on the last.
  const send = (/** @type {number} */ by) =>
    table.send({ ...command, counter: id, by, id: newId() });
  const unsent = h("output", { class: "unsent" });
  let gathered = 0;
  let timer = 0;
  const flush = async () => {
    const by = gathered;
    gathered = 0;
    const reply = by ? await send(by) : null;
    if (reply?.error) table.tell(reply.error);
    if (!gathered) fill(unsent);
  };
  /** @param {number} by */
  const tap = (by) => () => {
    gathered += by;
    fill(unsent, gathered !== 0 && signed(gathered));
    clearTimeout(timer);
    timer = setTimeout(flush, GATHERING_MS);
  };
  const onclick = () => askAmount(name, send);
  return h(
    "div",
    { class: "counter", role: "group", "aria-label": name },
    iconButton("minus", t("counter.less", { name }), tap(-1)),
    h(
      "button",
      { type: "button", class: "reading", title: t("counter.amount"), "data-key": id, onclick },
      reading(counter),
      unsent,
    ),
    iconButton("plus", t("counter.more", { name }), tap(1)),
  );
}

/** @param {number} number */
export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/** @param {Counter} counter */
function reading({ id, name: label, current: value, max = null, is_clock }) {
  if (max === null) return figure({ label, value });
  if (!is_clock) return gauge({ id, label, value, max }, undefined);
  const style = { "--filled": value, "--segments": max };
  return h(
    "span",
    { class: "row" },
    h("span", { class: "clock-face", style }),
    figure({ label, value: `${value}/${max}` }),
  );
}

/**
 * A phone's keypad has no minus, so the button says which way.
 *
 * @param {string} title
 * @param {(by: number) => Promise<any>} send
 */
function askAmount(title, send) {
  const schema = { type: "integer", minimum: 1 };
  const amount = stepper({ schema, label: t("counter.amount"), required: true });
  /** @param {number} sign */
  const move = (sign) => async () => {
    if (!amount.input.reportValidity()) return null;
    const reply = await send(sign * Number(amount.read()));
    if (!reply.error) dialog.close();
    return reply;
  };
  const dialog = openDialog(
    { title },
    h(
      "div",
      { class: "fields" },
      amount.node,
      tryButton(t("counter.take"), move(-1), { icon: "minus" }),
      tryButton(t("counter.add"), move(1), { icon: "plus" }),
    ),
  );
}
