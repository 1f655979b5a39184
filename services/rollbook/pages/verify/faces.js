// The faces that an entry's events show, against the dice that it drew.

/**
 * @typedef {import("./entry.js").Body} Body
 * @typedef {{ sides?: number, face: number }} Die
 */

const BUILT_IN = /^(dice|freeform|one_ring|one_ring_2e|yokai_senso)\./;
// It tells a roll again, which may be that of an earlier entry.
const RETOLD = "one_ring.attribute_invoked";

/**
 * The first face that is shown and was not drawn. Only of a built-in game is that `isCertain`:
 * another may mean something else by these fields.
 *
 * @param {Body} body
 */
export function strayFace({ dice, events }) {
  const left = (dice?.faces ?? []).map((face, at) => ({ sides: dice?.sides[at], face }));
  for (const event of events) {
    const isCertain = BUILT_IN.test(event.type);
    for (const { sides, face } of event.type === RETOLD ? [] : diceIn(event)) {
      if (!isCertain && !Number.isInteger(face)) continue;
      const at = left.findIndex((die) => die.face === face && die.sides === (sides ?? die.sides));
      if (at < 0) return { face, isCertain };
      left.splice(at, 1);
    }
  }
}

/**
 * @param {Record<string, any>} event
 * @returns {Die[]}
 */
function diceIn({ type, dice, added, feat, discarded, faces, face, sides }) {
  const listed = (/** @type {unknown} */ value) => (Array.isArray(value) ? value : []);
  const isOneRing = /^one_ring(_2e)?\./.test(type);
  return [
    ...listed(dice),
    ...listed(added),
    ...(isOneRing ? [feat, discarded] : []).map((each) => ({ sides: 12, face: each })),
    ...listed(faces).map((each) => ({ sides: isOneRing ? 6 : undefined, face: each })),
    { sides, face },
  ].filter((die) => (die?.face ?? null) !== null);
}
