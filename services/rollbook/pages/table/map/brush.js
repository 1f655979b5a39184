// Painting hexes. A stroke shows at once, and is sent when the finger lifts.

import { h } from "../../shared/dom.js";
import { lineBetween, neighboursOf } from "../../shared/map/grid.js";
import { chips } from "../forms/choices.js";
import { capitalised, t } from "../words.js";

/**
 * @typedef {import("../../shared/map/grid.js").Hex} Hex
 * @typedef {import("../../shared/map/drawing.js").Layer} Layer
 */

/** How many hexes each brush reaches from the one that is touched. */
const REACHES = { small: 0, medium: 1, large: 3, fill: Infinity };
const RUNS_A_COMMAND = 4000;

/**
 * @param {import("./board.js").Board} board
 * @returns {import("./board.js").Tool}
 */
export function brushTool(board) {
  board.layer ??= board.view.layers[0].id;
  /** @type {Layer} */
  const { id: layer, paints } = board.view.layers.find(
    (/** @type {Layer} */ { id }) => id === board.layer,
  );
  const paint = chips({ schema: {}, label: t("map.paint.with"), required: true }, [
    ...paints.map(({ id, label }) => ({ value: id, label: capitalised(label) })),
    { value: null, label: t("map.paint.nothing") },
  ]);
  paint.node
    .querySelectorAll("label span")
    .forEach((/** @type {Element} */ label, /** @type {number} */ at) => {
      if (paints[at]) label.prepend(swatch(paints[at]));
    });
  const brush = chips(
    { schema: {}, label: t("map.brush"), required: true },
    Object.entries(REACHES).map(([name, value]) => ({ value, label: t(`map.brush.${name}`) })),
  );

  /** @type {Set<number>} Each hex of the stroke, by its place in the layer. */
  let stroke = new Set();
  /** @type {string[]} */
  let letters = [];
  /** @type {Hex | undefined} */
  let last;
  let unanswered = 0;
  const placeOf = (/** @type {Hex} */ [column, row]) => row * board.view.columns + column;

  /** A fill spreads over the hexes that are like the one touched. */
  const reached = (/** @type {Hex} */ from, /** @type {number} */ reach) => {
    const found = new Set([placeOf(from)]);
    const isOpen = (/** @type {number} */ place) =>
      !found.has(place) && (reach < Infinity || letters[place] === letters[placeOf(from)]);
    for (let rim = [from], step = 0; step < reach && rim.length; step++) {
      const around = rim.flatMap((hex) => neighboursOf(board.view, hex));
      rim = around.filter((hex) => isOpen(placeOf(hex)) && found.add(placeOf(hex)));
    }
    return found;
  };

  return {
    controls: [paint.node, brush.node],
    drag(point, isFirst) {
      const [hex, reach, shown] = [
        board.hexAt(point),
        brush.read(),
        /** @type {Layer} */ (board.scene.layer),
      ];
      if (isFirst) [letters, last] = [Array.from(shown.hexes), undefined];
      if (!hex || (reach === Infinity && !isFirst)) return;
      const letter = paint.read()
        ? paints.findIndex(({ id }) => id === paint.read()).toString(36)
        : ".";
      for (const each of last ? lineBetween(board.view, last, hex) : [hex]) {
        for (const place of reached(each, reach)) {
          if (letters[place] !== letter) stroke.add(place);
          letters[place] = letter;
        }
      }
      last = hex;
      board.draw({ layer: { ...shown, hexes: letters } });
    },
    async lift() {
      const [runs, chosen] = [runsOf(stroke, board.view.columns), paint.read()];
      stroke = new Set();
      unanswered++;
      for (let at = 0; at < runs.length; at += RUNS_A_COMMAND) {
        const hexes = runs.slice(at, at + RUNS_A_COMMAND);
        await board.send({ type: "map.paint", layer, paint: chosen, hexes });
      }
      if (--unanswered === 0 && stroke.size === 0) delete board.sketch.layer;
      board.draw({});
    },
  };
}

/** @param {{ colour: string }} paint */
export function swatch({ colour }) {
  return h("i", { class: "map-swatch", style: { background: colour } });
}

/** @type {(places: Set<number>, columns: number) => number[][]} */
function runsOf(places, columns) {
  /** @type {number[][]} */
  const runs = [];
  for (const place of [...places].sort((one, other) => one - other)) {
    const column = place % columns;
    if (column > 0 && places.has(place - 1)) runs[runs.length - 1][2]++;
    else runs.push([column, Math.floor(place / columns), 1]);
  }
  return runs;
}
