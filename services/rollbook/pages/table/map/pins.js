// Looking at a hex and the pages that are pinned to it, and pinning one.

import { fill, h } from "../../shared/dom.js";
import { centreOf, isSameHex } from "../../shared/map/grid.js";
import { menu } from "../forms/choices.js";
import { button, linkButton, tryButton } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { capitalised, t } from "../words.js";
import { swatch } from "./brush.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("../../shared/map/grid.js").Hex} Hex
 */

/** @type {(board: Board) => import("./board.js").Tool} */
export function lookTool(board) {
  const { table } = board;
  /** @type {Hex | undefined} */
  let chosen;
  const select = () => [
    { hex: chosen, facts: chosen && factsOf(board.view, chosen), pins: pinsAt(chosen) },
  ];
  const pinsAt = (/** @type {Hex | undefined} */ hex) =>
    board.view.pins.filter((/** @type {any} */ pin) => !hex || isSameHex(pin.hex, hex));
  const drawPin = (/** @type {any} */ { page, title }) => [
    linkButton(title, table.link("journal", page), { icon: "book" }),
    chosen &&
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
    tryButton(t("map.pin"), () => choosePage(board, hex), { icon: "plus" }),
    table.isGameMaster && view.shown && button(t("map.place"), place, { icon: "banner" }),
  ];
}

/** @type {(board: Board, hex: Hex) => Promise<void>} */
async function choosePage(board, hex) {
  const { pages } = await board.table.get(["journal"], { limit: 1000 });
  const offered = pages.map((/** @type {any} */ { id, title }) => ({ value: id, label: title }));
  const page = menu({ schema: {}, label: t("map.pin.page"), required: true }, offered);
  const pin = () => {
    dialog.close();
    board.send({ type: "map.pin", page: page.read(), hex });
  };
  const content = h("div", { class: "stack" });
  const dialog = openDialog({ title: t("map.pin") }, content);
  fill(
    content,
    h("p", { class: "aside" }, t(pages.length ? "map.pin.explained" : "map.pin.no_pages")),
    pages.length > 0 && [
      page.node,
      h("footer", null, button(t("map.pin"), pin, { kind: "primary" })),
    ],
  );
}
