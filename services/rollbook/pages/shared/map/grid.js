// The geometry of a map's hexes. Two neighbouring centres are 1 apart, and the first is at 0, 0.
// Flat hexes are pointed ones with the two axes swapped.

/**
 * @typedef {number[]} Hex A column and a row.
 * @typedef {number[]} Point
 * @typedef {{ left: number, top: number, width: number, height: number }} Box
 * @typedef {{ columns: number, rows: number, flat: boolean, frame?: Box | null }} Layout
 */

/** From one line of hexes to the next. */
export const PITCH = Math.sqrt(3) / 2;
const RADIUS = 1 / Math.sqrt(3);
/** A frame is given in thousandths. */
export const FRAME_UNIT = 1000;

/** @type {(layout: { flat: boolean }, pair: number[]) => number[]} */
export const turned = ({ flat }, [one, other]) => (flat ? [other, one] : [one, other]);

/** @type {(one?: Hex | null, other?: Hex | null) => boolean} */
export const isSameHex = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];

/** @type {(layout: Layout, hex: Hex) => boolean} */
export const isOnMap = ({ columns, rows }, [column, row]) =>
  column >= 0 && row >= 0 && column < columns && row < rows;

/** @type {(layout: Layout, hex: Hex) => Point} */
export function centreOf(layout, hex) {
  const [along, line] = turned(layout, hex);
  return turned(layout, [along + (line & 1) / 2, line * PITCH]);
}

/** @type {(layout: Layout) => Point[]} Those of a hex whose centre is at 0, 0. */
export function cornersOf(layout) {
  const angles = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);
  return angles.map((angle) =>
    turned(layout, [RADIUS * Math.sin(angle), RADIUS * Math.cos(angle)]),
  );
}

/** @type {(layout: Layout, point: Point) => Hex} It may be off the map. */
export function hexAt(layout, point) {
  const [x, y] = turned(layout, point);
  const above = Math.floor(y / PITCH);
  const [one, other] = [above, above + 1].map((line) => {
    const along = Math.floor(x - (line & 1) / 2 + 0.5);
    return { hex: [along, line], away: Math.hypot(along + (line & 1) / 2 - x, line * PITCH - y) };
  });
  return turned(layout, (one.away <= other.away ? one : other).hex);
}

/** @type {(layout: { flat: boolean }, from: Point, to: Point) => number} Along the grid. */
export function stepsBetween(layout, from, to) {
  const [along, across] = turned(layout, [to[0] - from[0], to[1] - from[1]]).map(Math.abs);
  return Math.max(across / PITCH, along + across / PITCH / 2);
}

/** @type {(layout: Layout, hex: Hex) => Hex[]} */
export function neighboursOf(layout, hex) {
  const [x, y] = centreOf(layout, hex);
  const sides = [0, 1, 2, 3, 4, 5].map((side) => (side * Math.PI) / 3);
  return sides
    .map((angle) => turned(layout, [Math.cos(angle), Math.sin(angle)]))
    .map(([right, down]) => hexAt(layout, [x + right, y + down]))
    .filter((each) => isOnMap(layout, each));
}

/** @type {(layout: Layout, from: Hex, to: Hex) => Hex[]} The straightest way, without `from`. */
export function lineBetween(layout, from, to) {
  const [start, end] = [centreOf(layout, from), centreOf(layout, to)];
  const steps = Math.round(stepsBetween(layout, start, end));
  /** @type {Hex[]} */
  const line = [];
  for (let step = 1; step <= steps; step++) {
    const [x, y] = start.map((each, axis) => each + ((end[axis] - each) * step) / steps);
    // A line along the side of a hex may take either neighbour, but only one may be on the map.
    const either = [1e-4, -1e-4].map((nudge) => hexAt(layout, [x + nudge, y + 2 * nudge]));
    line.push(either.find((hex) => isOnMap(layout, hex)) ?? either[0]);
  }
  return line;
}

/** @type {(layout: Layout) => Box} What the picture covers, or else the hexes. */
export function boundsOf(layout) {
  if (layout.frame) {
    const { left, top, width, height } = layout.frame;
    const [x, y, across, down] = [left, top, width, height].map((each) => each / FRAME_UNIT);
    return { left: x, top: y, width: across, height: down };
  }
  const [along, lines] = turned(layout, [layout.columns, layout.rows]);
  const [left, top] = turned(layout, [-0.5, -RADIUS]);
  const [width, height] = turned(layout, [along + 0.5, (lines - 1) * PITCH + 2 * RADIUS]);
  return { left, top, width, height };
}
