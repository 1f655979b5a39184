// The map that the company is on, with its road as far as the entry on screen.

import { fill, h } from "../../shared/dom.js";
import { cameraOnCompany, drawMap, sheetsOf } from "../../shared/map/drawing.js";

const HEXES_ACROSS = 18;

export class MapWidget {
  element = h("section", { class: "panel map" });
  #canvas = h("canvas", { role: "img" });
  /** @type {import("../../shared/map/drawing.js").Scene | undefined} */
  #scene;
  /** @type {{ id?: string, sheets?: import("../../shared/map/drawing.js").Sheet[] }} */
  #picture = {};
  #asked = 0;

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
  }

  /**
   * A stream may be delayed, or tell of a past session, so nothing after entry `seq` is drawn.
   *
   * @param {number} seq
   * @param {(path: string[], query?: object) => Promise<any>} read
   * @param {import("../../shared/pictures.js").Pictures} pictures
   */
  async show(seq, read, pictures) {
    const asked = ++this.#asked;
    const { current } = await read(["maps"], { at: seq });
    const map = current && (await read(["maps", current]));
    if (map?.picture && map.picture !== this.#picture.id)
      this.#picture = { id: map.picture, sheets: await sheetsOf(await pictures.url(map.picture)) };
    if (asked !== this.#asked) return;
    const road = map?.road.filter((/** @type {{ seq: number }} */ step) => step.seq <= seq) ?? [];
    const ground = map?.picture ? { picture: this.#picture.sheets } : { layer: map?.layers[0] };
    this.#scene = road.length ? { layout: map, road, ...ground } : undefined;
    this.#canvas.setAttribute("aria-label", map?.title ?? "");
    fill(this.element, this.#scene && this.#canvas);
    this.#draw();
  }

  #draw() {
    const [canvas, scene] = [this.#canvas, this.#scene];
    if (scene) drawMap(canvas, scene, cameraOnCompany(canvas, scene, HEXES_ACROSS));
  }
}
