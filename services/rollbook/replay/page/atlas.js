// The map that the company is on at an entry, with its road so far.

import { cameraOnCompany, drawMap, sheetsOf } from "../../pages/shared/map/drawing.js";

const HEXES_IN_SIGHT = 30;

/**
 * Gives the function that shows the map as it was after an entry.
 *
 * @param {HTMLElement} figure
 */
export function atlasIn(figure) {
  const canvas = /** @type {HTMLCanvasElement} */ (figure.querySelector("canvas"));
  const caption = /** @type {HTMLElement} */ (figure.querySelector("figcaption"));
  /** @type {any[]} */
  const maps = JSON.parse(figure.dataset.maps ?? "[]");
  let shown = 0;
  const stands = (/** @type {any} */ { seq, undone_by }) =>
    seq <= shown && !(undone_by && undone_by <= shown);

  const draw = () => {
    const [scene] = maps
      .map((map) => ({ ...map, road: map.road.filter(stands) }))
      .filter(({ road }) => road.length > 0)
      .sort((one, other) => other.road.at(-1).seq - one.road.at(-1).seq);
    figure.hidden = !scene;
    if (!scene || !canvas.clientWidth) return;
    caption.textContent = scene.layout.title;
    drawMap(canvas, scene, cameraOnCompany(canvas, scene, HEXES_IN_SIGHT));
  };
  for (const map of maps.filter(({ url }) => url)) {
    sheetsOf(map.url).then((picture) => {
      map.picture = picture;
      draw();
    });
  }
  new ResizeObserver(draw).observe(canvas);
  return (/** @type {number} */ seq) => {
    shown = seq;
    draw();
  };
}
