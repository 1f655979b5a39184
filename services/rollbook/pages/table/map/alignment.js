// Laying the grid over a picture, from the centres of two of its hexes.

import { h } from "../../shared/dom.js";
import { boundsOf, FRAME_UNIT, PITCH, stepsBetween, turned } from "../../shared/map/grid.js";
import { stepper } from "../forms/inputs.js";
import { button } from "../widgets/buttons.js";
import { t } from "../words.js";
import { setMap, shapeChips } from "./settings.js";

/**
 * @typedef {import("../../shared/map/grid.js").Layout} Layout
 * @typedef {import("../../shared/map/grid.js").Point} Point
 */

/** Over fewer steps than this, a slip of the finger would be taken for a stretched picture. */
const ENOUGH_STEPS = 3;
/** The grid begins with hexes whose centres are in the picture, or at most this far outside. */
const OVERHANG = 0.25;

/**
 * The grid that has centres at two points of a picture, `steps` apart. All are in its pixels.
 *
 * @type {(size: number[], marks: Point[], steps: number, flat: boolean) => Layout}
 */
export function gridThrough(size, [one, other], steps, flat) {
  const turn = (/** @type {number[]} */ pair) => turned({ flat }, pair);
  const [[x, y], [width, height]] = [turn(one), turn(size)];
  const [right, down] = turn([other[0] - one[0], other[1] - one[1]]).map(Math.abs);
  const rough = stepsBetween({ flat }, one, other) / steps;
  const lines = Math.round(down / rough / PITCH);
  const shift = (lines & 1) / 2;
  const hexes = Math.round(right / rough - shift) + shift;
  const across = hexes >= ENOUGH_STEPS ? right / hexes : rough;
  const along = lines >= ENOUGH_STEPS ? down / lines / PITCH : rough;

  const line = Math.floor(y / along / PITCH + OVERHANG);
  const top = line * PITCH - y / along;
  const left = Math.floor(x / across - (line & 1) / 2 + OVERHANG) + (line & 1) / 2 - x / across;
  const [columns, rows] = turn([
    left + width / across + 0.5,
    (top + height / along) / PITCH + 0.5,
  ]).map(Math.ceil);
  const frame = [...turn([left, top]), ...turn([width / across, height / along])].map((each) =>
    Math.round(each * FRAME_UNIT),
  );
  return {
    columns,
    rows,
    flat,
    frame: { left: frame[0], top: frame[1], width: frame[2], height: frame[3] },
  };
}

/**
 * @param {import("./board.js").Board} board
 * @param {() => void} done
 * @returns {import("./board.js").Tool}
 */
export function alignmentTool(board, done) {
  /** @type {Point[]} As shares of the picture's width and height. */
  let marks = [];
  const schema = { type: "integer", minimum: 1, maximum: 250 };
  const steps = stepper({ schema, label: t("map.grid.steps"), required: true, value: 10 });
  const shape = shapeChips(board.view.flat);

  const shareAt = (/** @type {Point} */ [x, y]) => {
    const { left, top, width, height } = boundsOf(board.scene.layout);
    return [(x - left) / width, (y - top) / height];
  };
  const pointAt = (/** @type {Point} */ [x, y]) => {
    const { left, top, width, height } = boundsOf(board.scene.layout);
    return [left + x * width, top + y * height];
  };
  const preview = () => {
    const [{ camera }, sheet] = [board.viewport, board.picture?.at(-1)];
    const count = steps.read() ?? 0;
    if (marks.length === 2 && sheet && count >= 1) {
      const middle = shareAt([camera.x, camera.y]);
      const pixels = camera.scale * boundsOf(board.scene.layout).width;
      const inPixels = marks.map(([x, y]) => [x * sheet.width, y * sheet.height]);
      const layout = gridThrough([sheet.width, sheet.height], inPixels, count, shape.read());
      const fits = Math.max(layout.columns, layout.rows) <= schema.maximum;
      board.problem.show(fits ? null : { message: t("map.grid.too_fine", schema) });
      if (fits) board.draw({ layout, ruling: 1 });
      // The picture stays still, and the grid moves over it.
      const [x, y] = pointAt(middle);
      board.viewport.camera = { x, y, scale: pixels / boundsOf(board.scene.layout).width };
    }
    keep.hidden = !board.sketch.layout;
    board.draw({ crosses: marks.map(pointAt) });
  };
  const save = async () => {
    if (await board.send(setMap({ ...board.view, ...board.sketch.layout }))) done();
  };
  const keep = button(t("map.grid.keep"), save, { kind: "primary" });
  keep.hidden = true;
  // The old grid would be taken for the picture's own.
  board.draw({ ruling: 0, layer: undefined, road: [], pins: [], trace: [] });

  return {
    controls: [
      h("p", { class: "aside" }, t("map.grid.how")),
      h("div", { class: "row map-grid", oninput: preview }, steps.node, shape.node, keep),
    ],
    /** Once there are two marks, a tap moves the nearer. */
    tap(point) {
      const away = (/** @type {Point} */ mark) => stepsBetween(board.view, pointAt(mark), point);
      marks = [...marks.sort((one, other) => away(other) - away(one)).slice(0, 1), shareAt(point)];
      preview();
    },
  };
}
