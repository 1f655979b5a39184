// What a game tells the overlay, in the `overlay.js` of its kit. A game needs none.

import { address } from "../shared/api.js";

/**
 * @typedef {{ name: string, note?: string | false, up?: boolean, acted?: boolean, out?: unknown }} Fighter
 * @typedef {{ title: string, sides: Fighter[][] }} Round
 * @typedef {object} Road
 * @property {string | null} place Where it leads.
 * @property {number} milestones Those behind.
 * @property {number} steps Those to the next milestone.
 * @property {number} stepsDone
 * @property {number} dangers
 * @property {string[]} texts
 * @property {string} [label] What it is, if not a journey.
 *
 * @typedef {object} Kit Each function is given the company view.
 * @property {(view: any) => string[]} cast The ids of the characters who get a card.
 * @property {(view: any) => object[]} cards Further cards, each shaped as one of its `characters`.
 * @property {(view: any) => Road | null} road
 * @property {(view: any) => Round | null} round
 * @property {object[]} samples Made-up rolls for the set-up page.
 */

/** @type {Kit} */
export const PLAIN = {
  cast: ({ characters }) => characters.map((/** @type {any} */ { id }) => id),
  cards: () => [],
  road: () => null,
  round: roundOfPanel,
  samples: [
    { dice: [{ sides: 12, face: 8 }], total: 11, target: 9, passed: true },
    { dice: [{ sides: 12, face: 3 }], total: 6, target: 9, passed: false },
  ],
};

/** @type {Map<string, Kit>} */
const loaded = new Map();

/** @param {string} game */
export async function loadKit(game) {
  if (!loaded.has(game)) {
    const { href } = address(`/pages/table/games/${game}/overlay.js`);
    const { ok, status } = await fetch(href, { method: "HEAD" });
    // A browser remembers a failed import, so none is tried while the gateway is away.
    if (!ok && status !== 404) throw new Error(`${href} answered ${status}`);
    loaded.set(game, { ...PLAIN, ...(ok ? await import(href) : {}) });
  }
  return /** @type {Kit} */ (loaded.get(game));
}

/**
 * Any game has a round to show if its company has a score and a panel called `round`.
 * @param {{ display: { scores: any[], panels: { id: string, rows: any[] }[] } }} view
 * @returns {Round | null}
 */
function roundOfPanel({ display: { scores, panels } }) {
  const round = scores.find((score) => score.id === "round");
  if (!round) return null;
  const rows = panels.find((panel) => panel.id === "round")?.rows ?? [];
  const everyone = rows.map((row) => ({ name: row.label, note: row.value, up: row.marked }));
  return { title: `${round.label} ${round.value}`, sides: [everyone] };
}
