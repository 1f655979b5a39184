// Looking at a hex and the pages that are pinned to it, and pinning one.

import { fill, h } from "../../shared/dom.js";
import { centreOf, isSameHex } from "../../shared/map/grid.js";
import { text } from "../forms/inputs.js";
import { paced } from "../paced.js";
import { button, linkButton, tryButton } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { capitalised, t } from "../words.js";
import { swatch } from "./brush.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("../../shared/map/grid.js").Hex} Hex
 */

const PAGES_OFFERED = 20;

/** @type {(board: Board) => import("./board.js").Tool} */
export function lookTool(board) {
  const { table } = board;
  /** @type {Hex | undefined} */
  let chosen;
  const select = () => [
    {
      hex: chosen,
      facts: chosen && factsOf(board.view, chosen),
      pins: pinsAt(chosen),
      shown: board.view.shown,
    },
  ];
  const pinsAt = (/** @type {Hex | undefined} */ hex) =>
    board.view.pins.filter((/** @type {any} */ pin) => !hex || isSameHex(pin.hex, hex));
  const drawPin = (/** @type {any} */ { page, title, may_move }) => [
    linkButton(title, table.link("journal", page), { icon: "book" }),
    chosen &&
      may_move &&
      table.plays &&
      button(t("map.unpin"), () => board.send({ type: "map.pin", page }), {
        kind: "quiet",
        name: `${t("map.unpin")}: ${title}`,
      }),
  ];
  const draw = (/** @type {any} */ { hex, facts, pins }) =>
    h(
      "div",
      { class: "stack" },
      hex
        ? h("ul", { class: "map-key" }, facts.map(drawFact))
        : h("p", { class: "aside" }, t("map.look.how")),
      h("div", { class: "row" }, pins.map(drawPin), hex && table.plays && actions(board, hex)),
    );
  return {
    controls: table.each(h("div", { role: "status" }), select, draw),
    tap([x, y]) {
      // A pin's head stands above its hex.
      const head = 14 / board.viewport.camera.scale;
      const isHit = (/** @type {any} */ { hex }) => {
        const centre = centreOf(board.view, hex);
        return Math.hypot(centre[0] - x, centre[1] - head - y) < head;
      };
      chosen = board.view.pins.find(isHit)?.hex ?? board.hexAt([x, y]);
      board.draw({ crosses: chosen ? [centreOf(board.view, chosen)] : [] });
      table.changed();
    },
  };
}

/** @type {(view: any, hex: Hex) => { label: string, colour?: string }[]} */
function factsOf({ layers, columns, road }, hex) {
  const [column, row] = hex;
  const paints = layers.map(
    (/** @type {any} */ { paints, hexes }) =>
      paints[Number.parseInt(hexes[row * columns + column], 36)],
  );
  const marks = road.filter(
    (/** @type {any} */ { label, hexes }) => label && isSameHex(hexes[0], hex),
  );
  return [{ label: t("map.hex", { column, row }) }, ...paints.filter(Boolean), ...marks];
}

/** @param {any} fact */
export function drawFact(fact) {
  return h("li", null, fact.colour && swatch(fact), capitalised(fact.label));
}

/** @type {(board: Board, hex: Hex) => unknown} */
function actions(board, hex) {
  const { table, view } = board;
  const place = () =>
    board.send({ type: "map.move", hexes: [hex], scene: table.threads.stage?.id });
  return [
    button(t("map.pin"), () => choosePage(board, hex), { icon: "plus" }),
    table.isGameMaster && view.shown && button(t("map.place"), place, { icon: "banner" }),
  ];
}

/** @type {(board: Board, hex: Hex) => void} */
function choosePage(board, hex) {
  const { table, view } = board;
  const title = text({ schema: {}, label: t("map.pin.find") });
  const found = h("div", { class: "row" });
  const pin = async (/** @type {string} */ page) => {
    const reply = await table.send({ type: "map.pin", map: view.id, page, hex });
    if (!reply.error) dialog.close();
    return reply;
  };
  const look = paced(
    async () => {
      const sought = title.read();
      const { pages } = await table.get(["journal"], { title: sought, limit: PAGES_OFFERED });
      const offers = pages
        .filter((/** @type {any} */ page) => page.may_edit)
        .map((/** @type {any} */ page) =>
          tryButton(page.title, () => pin(page.id), { icon: "book" }),
        );
      const none = h("p", null, t(sought ? "map.pin.no_match" : "map.pin.no_pages"));
      fill(found, offers.length ? offers : none);
    },
    () => found.isConnected,
  );
  title.input.oninput = look;
  const explained = h("p", { class: "aside" }, t("map.pin.explained"));
  const dialog = openDialog(
    { title: t("map.pin") },
    h("div", { class: "stack" }, explained, title.node, found),
  );
  look();
}
