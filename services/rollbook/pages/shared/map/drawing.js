// Draws a map on a canvas, for the table, the overlay and the replay. Only what is in sight is drawn.

import { boundsOf, centreOf, cornersOf, hexAt, PITCH, turned } from "./grid.js";

/**
 * @typedef {import("./grid.js").Hex} Hex
 * @typedef {import("./grid.js").Box} Box
 * @typedef {{ seq: number, kind: string, hexes: Hex[], label?: string }} Step
 * @typedef {{ id: string, label: string, colour: string }} Paint
 * @typedef {{ id: string, label: string, paints: Paint[], hexes: ArrayLike<string> }} Layer
 * @typedef {{ x: number, y: number, scale: number }} Camera Its middle, and pixels to a hex.
 * @typedef {HTMLImageElement | HTMLCanvasElement} Sheet
 * @typedef {CanvasRenderingContext2D} Pen
 *
 * @typedef {object} Scene
 * @property {import("./grid.js").Layout} layout
 * @property {Sheet[]} [picture] From `sheetsOf`.
 * @property {Layer} [layer]
 * @property {number} [ruling] How strong the lines between hexes are, from 0 to 1.
 * @property {Step[]} road
 * @property {Hex[]} [trace]
 * @property {{ hex: Hex, title: string, public: boolean }[]} [pins]
 * @property {number[][]} [crosses] Points, rather than hexes.
 */

const INKS = {
  paper: "#f1e7cd",
  ink: "#2c2117",
  road: "#8f2a17",
  trace: "#14589c",
  danger: "#f2b61d",
  secret: "#6d46b0",
  halo: "#fffaf0",
};
/** In pixels. Smaller hexes are drawn as bricks with no lines, which is far quicker. */
const SMALLEST_HEX = 14;
const SMALLEST_LABELLED = 16;
const OVERVIEW_SIDE = 2048;

/**
 * A picture, after a smaller copy if it is large: shrinking it anew for each frame would be slow.
 *
 * @param {string} url
 * @returns {Promise<Sheet[]>}
 */
export async function sheetsOf(url) {
  const whole = new Image();
  await new Promise((onload, onerror) => Object.assign(whole, { onload, onerror, src: url }));
  const shrink = OVERVIEW_SIDE / Math.max(whole.width, whole.height);
  if (shrink >= 1) return [whole];
  const [width, height] = [whole.width, whole.height].map((side) => Math.ceil(side * shrink));
  const small = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {Pen} */ (small.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(whole, 0, 0, width, height);
  return [small, whole];
}

/** @type {(road: Step[]) => { company?: Hex, ahead: Hex[] }} */
export function whereabouts(road) {
  /** @type {Hex | undefined} */
  let company;
  /** @type {Hex[]} */
  let ahead = [];
  for (const { kind, hexes } of road) {
    if (kind === "route") [company, ahead] = [hexes[0], hexes];
    if (kind === "went") [company, ahead] = [hexes.at(-1), ahead.slice(hexes.length - 1)];
    if (kind === "halted") ahead = [];
  }
  return { company, ahead };
}

/** @type {(canvas: HTMLElement, box: Box) => Camera} */
export function cameraOver({ clientWidth, clientHeight }, { left, top, width, height }) {
  const scale = Math.min(clientWidth / width, clientHeight / height);
  return { x: left + width / 2, y: top + height / 2, scale };
}

/**
 * Keeps the company in sight, with some land around it and none beyond the map's edge.
 *
 * @type {(canvas: HTMLElement, scene: Scene, across: number) => Camera}
 */
export function cameraOnCompany(canvas, { layout, road }, across) {
  const bounds = boundsOf(layout);
  const [whole, { company }] = [cameraOver(canvas, bounds), whereabouts(road)];
  const scale = canvas.clientWidth / across;
  if (!company || scale <= whole.scale) return whole;
  const [x, y] = centreOf(layout, company);
  /** @type {(wanted: number, middle: number, side: number, sight: number) => number} */
  const within = (wanted, middle, side, sight) => {
    const slack = Math.max(0, side - sight / scale) / 2;
    return Math.min(middle + slack, Math.max(middle - slack, wanted));
  };
  return {
    x: within(x, whole.x, bounds.width, canvas.clientWidth),
    y: within(y, whole.y, bounds.height, canvas.clientHeight),
    scale,
  };
}

/** @type {(canvas: HTMLCanvasElement, scene: Scene, camera: Camera) => void} */
export function drawMap(canvas, scene, { x, y, scale }) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const density = Math.min(devicePixelRatio, 2);
  const [across, down] = [width, height].map((side) => Math.round(side * density));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const [left, top] = [x - width / scale / 2, y - height / scale / 2];
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.save();
  pen.scale(scale, scale);
  pen.translate(-left, -top);
  drawPicture(pen, scene, scale * density);
  drawHexes(pen, scene, scale, [left, top], [left + width / scale, top + height / scale]);
  pen.restore();
  drawRoad(pen, scene, scale, ([x, y]) => [(x - left) * scale, (y - top) * scale]);
}

/** @type {(pen: Pen, scene: Scene, pixels: number) => void} Hexes are then cut at its edge. */
function drawPicture(pen, { layout, picture = [] }, pixels) {
  const { left, top, width, height } = boundsOf(layout);
  const sheet = picture.find((each) => each.width >= width * pixels) ?? picture.at(-1);
  pen.fillStyle = INKS.paper;
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.fill();
  if (sheet) pen.drawImage(sheet, left, top, width, height);
  pen.clip();
}

/** @type {(pen: Pen, scene: Scene, scale: number, from: number[], to: number[]) => void} */
function drawHexes(pen, { layout, layer, picture, ruling }, scale, from, to) {
  const [first, last] = [hexAt(layout, from), hexAt(layout, to)];
  const [start, top] = turned(layout, first).map((each) => Math.max(0, each - 1));
  const most = [Math.min(last[0] + 2, layout.columns), Math.min(last[1] + 2, layout.rows)];
  const [end, bottom] = turned(layout, most);
  const [alongStride, lineStride] = turned(layout, [1, layout.columns]);
  const [lower, upper] = cornersOf({ ...layout, flat: false }).map(([, down]) => down);
  if (layout.flat) pen.transform(0, 1, 1, 0, 0, 0);

  /** The top or the bottom of a run of hexes, from left to right or back. */
  const edge = (/** @type {number[]} */ ...[x, y, count, side]) => {
    for (let half = 0; half <= 2 * count; half++)
      pen.lineTo(x + (side * half) / 2, y - side * (half & 1 ? lower : upper));
  };
  pen.lineWidth = 1 / scale;
  pen.strokeStyle = INKS.ink;
  for (let line = top; line < bottom; line++) {
    const [shift, y] = [(line & 1) / 2 - 0.5, line * PITCH];
    const letterAt = (/** @type {number} */ along) =>
      layer?.hexes[along * alongStride + line * lineStride];
    pen.globalAlpha = picture ? 0.45 : 1;
    for (let along = start, count = 1; layer && along < end; along += count) {
      const letter = letterAt(along);
      for (count = 1; along + count < end && letterAt(along + count) === letter; ) count++;
      if (!letter || letter === ".") continue;
      pen.fillStyle = layer.paints[Number.parseInt(letter, 36)].colour;
      if (scale < SMALLEST_HEX) {
        pen.fillRect(along + shift, y - PITCH / 2, count, PITCH);
      } else {
        pen.beginPath();
        edge(along + shift, y, count, 1);
        edge(along + shift + count, y, count, -1);
        pen.fill();
      }
    }
  }
  pen.globalAlpha = ruling ?? (picture ? 0.25 : 0.4);
  for (let line = top; line < bottom && scale >= SMALLEST_HEX; line++) {
    const [x, y] = [start + (line & 1) / 2 - 0.5, line * PITCH];
    pen.beginPath();
    edge(x, y, end - start, 1);
    for (let side = 0; side <= end - start; side++) {
      pen.moveTo(x + side, y - upper);
      pen.lineTo(x + side, y + upper);
    }
    pen.moveTo(x + end - start, y + upper);
    if (line === bottom - 1) edge(x + end - start, y, end - start, -1);
    pen.stroke();
  }
}

/** @type {(pen: Pen, scene: Scene, scale: number, onCanvas: (point: number[]) => number[]) => void} */
function drawRoad(pen, { layout, road, trace = [], pins = [], crosses = [] }, scale, onCanvas) {
  const size = Math.min(16, Math.max(7, scale * 0.3));
  const place = (/** @type {Hex} */ hex) => onCanvas(centreOf(layout, hex));
  /** @type {(lines: number[][][], colour: string, dashes?: number[]) => void} */
  const stroke = (lines, colour, dashes = []) => {
    pen.beginPath();
    for (const [first, ...rest] of lines.filter((points) => points.length > 0)) {
      pen.moveTo(first[0], first[1]);
      for (const [x, y] of rest) pen.lineTo(x, y);
    }
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: INKS.halo, lineWidth: size * 0.4 + 2.5 }).stroke();
    Object.assign(pen, { strokeStyle: colour, lineWidth: size * 0.4 }).stroke();
    pen.setLineDash([]);
  };
  /** @type {(point: number[], outline: string, colour: string, rim?: string) => void} */
  const sign = ([x, y], outline, colour, rim = INKS.halo) => {
    const shape = new Path2D();
    shape.addPath(new Path2D(outline), new DOMMatrix([size / 10, 0, 0, size / 10, x, y]));
    Object.assign(pen, { strokeStyle: rim, lineWidth: 3 }).stroke(shape);
    Object.assign(pen, { fillStyle: colour }).fill(shape, "evenodd");
  };
  const ofKind = (/** @type {string} */ wanted) => road.filter(({ kind }) => kind === wanted);
  const { company, ahead } = whereabouts(road);
  const dashes = [size * 0.3, size * 0.8];

  Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center" });
  stroke(
    ofKind("went").map(({ hexes }) => hexes.map(place)),
    INKS.road,
  );
  stroke([ahead.map(place)], INKS.road, dashes);
  stroke([trace.map(place)], INKS.trace, dashes);
  for (const end of trace.slice(-1)) sign(place(end), SIGNS.ring, INKS.trace);
  for (const { hexes } of ofKind("mark"))
    sign(place(hexes[0]), SIGNS.danger, INKS.danger, INKS.ink);
  pen.font = "600 13px system-ui, sans-serif";
  for (const pin of pins) {
    const [x, y] = place(pin.hex);
    const colour = pin.public ? INKS.ink : INKS.secret;
    sign([x, y], SIGNS.pin, colour);
    if (scale < SMALLEST_LABELLED) continue;
    pen.strokeText(pin.title, x, y + size + 11, 180);
    pen.fillText(pin.title, x, y + size + 11, 180);
  }
  if (company) sign(place(company), SIGNS.company, INKS.road);
  for (const point of crosses) sign(onCanvas(point), SIGNS.cross, INKS.trace);
}

/** Outlines about 20 across, around 0, 0. */
const SIGNS = {
  company: "M0-10A10 10 0 1 0 .01-10ZM-4-6H-2.5V-5.5H5L3-2.5 5 .5H-2.5V6.5H-4Z",
  cross: "M-1-12H1V-1H12V1H1V12H-1V1H-12V-1H-1Z",
  danger: "M0-25 9-9H-9ZM-.4-19H.4V-14H-.4Z",
  pin: "M0 0C-10-11-6-19 0-19S10-11 0 0ZM0-15A2.5 2.5 0 1 0 .01-15Z",
  ring: "M0-8A8 8 0 1 0 .01-8ZM0-4A4 4 0 1 0 .01-4Z",
};
