// A map's canvas under the fingers. One finger works the tool or pans, and two always pan and pinch.

import { h } from "../../shared/dom.js";
import { cameraOver, drawMap } from "../../shared/map/drawing.js";
import { boundsOf } from "../../shared/map/grid.js";

/**
 * @typedef {import("../../shared/map/drawing.js").Scene} Scene
 * @typedef {import("../../shared/map/grid.js").Point} Point
 *
 * @typedef {object} Touch What one finger does. Without `drag`, it pans.
 * @property {(point: Point) => void} [tap]
 * @property {(point: Point, isFirst: boolean) => void} [drag]
 * @property {() => void} [lift] After a drag.
 */

/** In pixels: a finger that moves less has tapped. */
const TREMBLE = 7;
const LARGEST_HEX = 400;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Viewport {
  camera = { x: 0, y: 0, scale: 0 };
  /** @type {Touch} */
  touch = {};
  #scene;
  /** @type {Map<number, Point>} Where each finger is, from the middle of the canvas. */
  #fingers = new Map();
  /** @type {"tap" | "drag" | "pan"} */
  #gesture = "pan";
  #isDue = false;

  /**
   * @param {string} name For a screen reader.
   * @param {() => Scene} scene
   * @param {() => void} place Sets the camera, once the canvas has a size.
   */
  constructor(name, scene, place) {
    this.#scene = scene;
    /** @type {HTMLCanvasElement} */
    this.canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": name });
    const { canvas } = this;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    canvas.onkeydown = (event) => this.#key(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), this.#spot(event));
    };
    new ResizeObserver(() => {
      if (!this.camera.scale && canvas.clientWidth) place();
      this.redraw();
    }).observe(canvas);
  }

  /** At most once a frame. */
  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (this.camera.scale) drawMap(this.canvas, this.#scene(), this.camera);
    });
  }

  showAll() {
    this.camera = cameraOver(this.canvas, boundsOf(this.#scene().layout));
    this.redraw();
  }

  /** Pans to a point that is out of sight, unless a finger is at work. */
  keepInSight(/** @type {Point} */ [x, y]) {
    const { camera, canvas } = this;
    const [across, down] = [x - camera.x, y - camera.y].map((way) => Math.abs(way) * camera.scale);
    const isOut = across > canvas.clientWidth / 2 || down > canvas.clientHeight / 2;
    if (isOut && this.#fingers.size === 0) this.camera = { ...camera, x, y };
  }

  /** What is under the spot `from` comes to lie under `to`. The map never leaves the canvas. */
  zoom(/** @type {number} */ factor, from = [0, 0], to = from) {
    const bounds = boundsOf(this.#scene().layout);
    const [x, y] = this.#pointAt(from);
    const least = cameraOver(this.canvas, bounds).scale * 0.8;
    const scale = Math.max(least, Math.min(LARGEST_HEX, this.camera.scale * factor));
    /** @type {(wanted: number, start: number, side: number) => number} */
    const within = (wanted, start, side) => Math.max(start, Math.min(start + side, wanted));
    this.camera = {
      x: within(x - to[0] / scale, bounds.left, bounds.width),
      y: within(y - to[1] / scale, bounds.top, bounds.height),
      scale,
    };
    this.redraw();
  }

  /** @param {MouseEvent} event */
  #spot({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  /** @param {Point} spot */
  #pointAt([right, down]) {
    const { x, y, scale } = this.camera;
    return [x + right / scale, y + down / scale];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, this.#spot(event));
    if (this.#gesture === "drag") this.touch.lift?.();
    this.#gesture = this.#fingers.size === 1 && event.button === 0 ? "tap" : "pan";
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#fingers.get(event.pointerId), this.#spot(event)];
    if (!from || (this.#gesture === "tap" && apart(from, to) < TREMBLE)) return;
    if (this.#gesture === "tap") {
      this.#gesture = this.touch.drag ? "drag" : "pan";
      this.touch.drag?.(this.#pointAt(from), true);
    }
    this.#fingers.set(event.pointerId, to);
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (this.#gesture === "drag") this.touch.drag?.(this.#pointAt(to), false);
    else if (!other) this.zoom(1, from, to);
    else this.zoom(apart(to, other) / apart(from, other), midway(from, other), midway(to, other));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const spot = this.#fingers.get(event.pointerId);
    this.#fingers.delete(event.pointerId);
    if (spot && this.#gesture === "tap" && event.type === "pointerup") this.#tap(spot);
    if (this.#gesture === "drag") this.touch.lift?.();
    this.#gesture = "pan";
  }

  /** @param {Point} spot */
  #tap(spot) {
    const { tap, drag, lift } = this.touch;
    if (tap) return tap(this.#pointAt(spot));
    drag?.(this.#pointAt(spot), true);
    lift?.();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    const step = ARROWS[key]?.map(
      (each) => (each * this.camera.scale) / (event.shiftKey ? 0.2 : 2),
    );
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) this.zoom(1, step, [0, 0]);
    else if (["+", "=", "-"].includes(key)) this.zoom(key === "-" ? 1 / 1.5 : 1.5);
    else if (["Enter", " "].includes(key)) this.#tap([0, 0]);
    else return;
    event.preventDefault();
  }
}

/** @type {(one: Point, other: Point) => number} */
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]) || 1;

/** @type {(one: Point, other: Point) => Point} */
const midway = (one, other) => one.map((each, axis) => (each + other[axis]) / 2);
