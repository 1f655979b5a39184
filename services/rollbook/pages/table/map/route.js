// Tracing a route with a finger, what it would bring, and setting out on it.

import { h } from "../../shared/dom.js";
import { whereabouts } from "../../shared/map/drawing.js";
import { isSameHex, lineBetween } from "../../shared/map/grid.js";
import { menu } from "../forms/choices.js";
import { openForm, optionsFor } from "../forms/command-form.js";
import { button, tryButton } from "../widgets/buttons.js";
import { capitalised, percent, t } from "../words.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("../../shared/map/grid.js").Hex} Hex
 */

/** Each sending is an entry of the log, so a moving finger makes only one in this time. */
const PAUSE_MS = 700;

export class Tracer {
  #board;
  /** @type {Record<string, string>} Choices that the gateway has yet to take. */
  #changed = {};
  #isSending = false;
  #isDue = false;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @returns {Hex[]} */
  get #hexes() {
    return this.#board.scene.trace ?? [];
  }

  /** @returns {import("./board.js").Tool} */
  get tool() {
    const drag = (/** @type {number[]} */ point, /** @type {boolean} */ isFirst) => {
      const hex = this.#board.hexAt(point);
      if (hex && !isSameHex(hex, this.#hexes.at(-1))) this.#propose(this.#reaching(hex, isFirst));
    };
    return { drag, controls: h("p", { class: "aside" }, t("map.trace.how")) };
  }

  /** A touch on the route cuts it there, and a step back takes the last hex off. */
  #reaching(/** @type {Hex} */ hex, /** @type {boolean} */ isFirst) {
    const { view } = this.#board;
    const hexes = this.#hexes.length
      ? this.#hexes
      : [whereabouts(view.road).ahead.at(-1) ?? view.company ?? hex];
    const at = hexes.map((each) => isSameHex(each, hex)).lastIndexOf(true);
    if (at >= 0 && (isFirst || at >= hexes.length - 3)) return hexes.slice(0, at + 1);
    return [...hexes, ...lineBetween(view, hexes[hexes.length - 1], hex)];
  }

  async #propose(/** @type {Hex[]} */ trace, /** @type {object} */ chosen = {}) {
    const board = this.#board;
    Object.assign(this.#changed, chosen);
    board.draw({ trace });
    this.#isDue = true;
    if (this.#isSending) return;
    this.#isSending = true;
    const envelope = this.#envelope;
    while (this.#isDue) {
      this.#isDue = false;
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const hexes = board.sketch.trace ?? trace;
      const held = board.view.choices.map((/** @type {any} */ { id, chosen }) => [id, chosen]);
      const choices = { ...Object.fromEntries(held), ...this.#changed };
      await board.send({ type: "map.trace", hexes, choices, ...envelope });
      await pause;
    }
    this.#isSending = false;
    this.#changed = {};
    delete board.sketch.trace;
    board.draw({});
  }

  /** A route that only some have seen stays theirs, whichever thread is in view. */
  get #envelope() {
    const { view, table } = this.#board;
    return view.trace?.limited ? view.trace.envelope : { scene: table.threads.stage?.id };
  }

  /** What everyone is shown of the route. */
  card() {
    const board = this.#board;
    const { table } = board;
    const select = () => {
      const { trace, choices } = board.view;
      return trace ? [{ ...trace, choices, seq: 0 }] : [];
    };
    return table.each(h("div", { class: "stack" }), select, (/** @type {any} */ trace) => {
      const { member, limited, envelope, preview, command } = trace;
      const chance = (/** @type {any} */ each) =>
        h("li", null, `${each.label} `, h("b", null, percent(each)));
      const scene = limited && envelope.scene && table.threads.find(envelope.scene)?.title;
      return h(
        "section",
        { class: "map-route stack", "aria-label": t("map.route") },
        h(
          "div",
          { class: "heading" },
          h("p", { class: "map-measure grow" }, preview.text),
          command && board.view.shown && table.maySend(command.type) && setOut(board, command),
        ),
        h("ul", { class: "map-key" }, preview.chances.map(chance)),
        table.plays && h("div", { class: "fields" }, this.#menus(trace.choices)),
        h(
          "div",
          { class: "row" },
          h("p", { class: "aside grow" }, t("map.traced_by", { name: table.memberName(member) })),
          limited && h("span", { class: "map-secret" }, scene || t("chronicle.secret")),
          table.plays && button(t("map.wipe"), () => this.#propose([]), { kind: "quiet" }),
        ),
      );
    });
  }

  /** @param {{ id: string, label: string, options: object, chosen: string }[]} choices */
  #menus(choices) {
    return choices.map(({ id, label, options, chosen }) => {
      const offered = Object.entries(options).map(([value, label]) => ({
        value,
        label: capitalised(label),
      }));
      const { node, read } = menu({ schema: {}, label, required: true, value: chosen }, offered);
      node.oninput = () => this.#propose(this.#hexes, { [id]: read() });
      return node;
    });
  }
}

/** A game's own command opens as its form, where the game master has the last word. */
function setOut(/** @type {Board} */ { table }, /** @type {any} */ command) {
  const looks = { kind: "primary", icon: "banner" };
  if (command.type === "map.move")
    return tryButton(t("map.set_out"), () => table.send(command), looks);
  const fixed = ["type", "path", "scene", ...(command.secret ? ["secret"] : [])];
  const preview = optionsFor(table, command, {}).preview || "if_any";
  const form = { fixed, preview, submit: t("map.set_out") };
  return button(t("map.set_out"), () => openForm(table, command, form), looks);
}
