// One map as it is open on the page: the gateway's view of it, and what a tool has yet to send.

import { cameraOnCompany, sheetsOf } from "../../shared/map/drawing.js";
import { centreOf, hexAt, isOnMap, isSameHex } from "../../shared/map/grid.js";
import { Pictures } from "../../shared/pictures.js";
import { refusal } from "../widgets/buttons.js";
import { t } from "../words.js";
import { Viewport } from "./viewport.js";

/**
 * @typedef {import("../../shared/map/drawing.js").Scene} Scene
 * @typedef {import("./viewport.js").Touch & { controls: unknown }} Tool
 */

/** The size in pixels of a hex that a finger can hit. */
const HANDY_HEX = 38;

export class Board {
  /** @type {any} */
  view;
  /** @type {Partial<Scene>} What is drawn in place of the view, until the gateway has it. */
  sketch = {};
  /** @type {string | undefined} The layer whose colours are shown. */
  layer;
  problem = refusal();
  /** @type {Scene["picture"]} */
  picture;
  #pictures;
  #asked = 0;

  /**
   * @param {any} table
   * @param {any} view
   */
  constructor(table, view) {
    this.table = table;
    this.#pictures = new Pictures(table.api, table.id, { public: table.eyes.public });
    this.layer = view.picture ? undefined : view.layers[0]?.id;
    /** @type {Viewport} */
    this.viewport = new Viewport(
      t("map.canvas", view),
      () => this.scene,
      () => {
        const { canvas } = this.viewport;
        this.viewport.camera = cameraOnCompany(canvas, this.scene, canvas.clientWidth / HANDY_HEX);
      },
    );
    this.#show(view);
  }

  /** @returns {Scene} */
  get scene() {
    const { view, picture } = this;
    const layer = view.layers.find((/** @type {any} */ { id }) => id === this.layer);
    const { road, pins, trace } = view;
    return { layout: view, picture, layer, road, pins, trace: trace?.hexes, ...this.sketch };
  }

  /** @param {number[]} point */
  hexAt(point) {
    const hex = hexAt(this.view, point);
    return isOnMap(this.view, hex) ? hex : undefined;
  }

  /** @param {Partial<Scene>} [changes] With none, the sketch is wiped. */
  draw(changes) {
    this.sketch = changes ? { ...this.sketch, ...changes } : {};
    this.viewport.redraw();
  }

  async read() {
    const asked = ++this.#asked;
    const view = await this.table.get(["maps", this.view.id]);
    if (asked === this.#asked) this.#show(view);
  }

  /** Plays a command about this map, and reads what came of it. Says whether it was accepted. */
  async send(/** @type {object} */ command, { mayRepeat = false } = {}) {
    const { error } = await this.table.send({ map: this.view.id, ...command }, { mayRepeat });
    this.problem.show(error);
    await this.read().catch(this.problem.show);
    return !error;
  }

  /** @param {any} view */
  #show(view) {
    const before = this.view;
    this.view = view;
    if (view.picture !== before?.picture) this.#showPicture(view.picture).catch(this.table.tell);
    if (before && view.company && !isSameHex(view.company, before.company))
      this.viewport.keepInSight(centreOf(view, view.company));
    this.viewport.redraw();
    if (before) this.table.changed();
  }

  /** @param {string | null} id */
  async #showPicture(id) {
    this.picture = undefined;
    const sheets = id ? await sheetsOf(await this.#pictures.url(id)) : undefined;
    if (id !== this.view.picture) return;
    this.#pictures.forget();
    this.picture = sheets;
    this.viewport.redraw();
  }
}
