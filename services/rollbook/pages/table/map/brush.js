// Painting hexes. A stroke shows at once, and is sent when the finger lifts.

import { h } from "../../shared/dom.js";
import { lineBetween, neighboursOf } from "../../shared/map/grid.js";
import { chips } from "../forms/choices.js";
import { button } from "../widgets/buttons.js";
import { capitalised, t } from "../words.js";

/**
 * @typedef {import("../../shared/map/grid.js").Hex} Hex
 * @typedef {import("../../shared/map/drawing.js").Layer} Layer
 * @typedef {Map<number, string>} Letters The letters of some hexes, by their places in the layer.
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

  /** @type {Letters} What the stroke has covered. */
  let stroke = new Map();
  /** @type {Letters[]} */
  const strokes = [];
  /** @type {string[]} */
  let letters = [];
  /** @type {Hex | undefined} */
  let last;
  let sending = Promise.resolve();
  const shown = () => /** @type {Layer} */ (board.scene.layer);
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

  const send = async (/** @type {Letters} */ painted) => {
    for (const letter of new Set(painted.values())) {
      const places = [...painted.keys()].filter((place) => painted.get(place) === letter);
      const runs = runsOf(new Set(places), board.view.columns);
      const chosen = paints[Number.parseInt(letter, 36)]?.id;
      for (let at = 0; at < runs.length; at += RUNS_A_COMMAND) {
        const hexes = runs.slice(at, at + RUNS_A_COMMAND);
        await board.send({ type: "map.paint", layer, paint: chosen, hexes }, { mayRepeat: true });
      }
    }
  };
  /** Strokes overlap, so each waits for those before it. */
  const sendInTurn = async (/** @type {Letters} */ painted) => {
    takeBack.disabled = strokes.length === 0;
    sending = sending.then(() => send(painted));
    const mine = sending;
    await mine;
    if (mine === sending && stroke.size === 0) delete board.sketch.layer;
    board.draw({});
  };
  const restore = () => {
    const covered = /** @type {Letters} */ (strokes.pop());
    const hexes = Array.from(shown().hexes, (letter, place) => covered.get(place) ?? letter);
    board.draw({ layer: { ...shown(), hexes } });
    sendInTurn(covered);
  };
  const takeBack = button(t("map.paint.take_back"), restore, { icon: "undo" });
  takeBack.disabled = true;

  return {
    controls: [paint.node, brush.node, h("div", { class: "row" }, takeBack)],
    drag(point, isFirst) {
      const [hex, reach] = [board.hexAt(point), brush.read()];
      if (isFirst) [letters, last] = [Array.from(shown().hexes), undefined];
      if (!hex || (reach === Infinity && !isFirst)) return;
      const letter = paint.read()
        ? paints.findIndex(({ id }) => id === paint.read()).toString(36)
        : ".";
      for (const each of last ? lineBetween(board.view, last, hex) : [hex]) {
        for (const place of reached(each, reach)) {
          if (letters[place] !== letter) stroke.set(place, letters[place]);
          letters[place] = letter;
        }
      }
      last = hex;
      board.draw({ layer: { ...shown(), hexes: letters } });
    },
    lift() {
      const painted = new Map([...stroke.keys()].map((place) => [place, letters[place]]));
      if (stroke.size) strokes.push(stroke);
      stroke = new Map();
      sendInTurn(painted);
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
