// Whether a logged command is the one that was sent.

/** @typedef {import("./sent.js").Command} Command */

/** @type {Record<string, string>} */
const ERASABLE = {
  "story.post": "speaker",
  "story.post_and_roll": "speaker",
  "scene.open": "title",
  "journal.write": "title",
};

/**
 * The log leaves out a field at its default, and may respell the keys of an object. So inside an
 * object, only what both have is compared. The server files an answer in the scene of its question,
 * and keeps a speaker, descriptions or a title in the entry's text.
 *
 * @param {Command} sent
 * @param {Command} logged
 * @param {Record<string, { default?: unknown }>} fields The command's schema.
 * @param {{ note: string, name?: string, descriptions?: object }} [text] Missing once it has been erased.
 */
export function isAsSent(sent, logged, fields, text) {
  // A post whose note holds rolls is logged under another type, with their formulas.
  if (logged.type === "story.post_and_roll" && sent.type === "story.post")
    return isAsSent(
      { ...sent, type: logged.type, formulas: logged.formulas },
      logged,
      fields,
      text,
    );
  return Object.keys({ ...sent, ...logged }).every((name) => {
    if (name === "id" || name === "campaign") return true;
    if (name === "scene" && !sent.type.startsWith("scene.")) return true;
    if (name === ERASABLE[sent.type]) return !text || (text.name ?? logged[name]) === sent[name];
    if (name === "descriptions") return !text || pairsOf(text[name]) === pairsOf(sent[name]);
    const [one, other] = [sent, logged].map((each) => each[name] ?? fields[name]?.default ?? []);
    const isFlat = ![one, other].flat().some(isObject);
    return isFlat ? JSON.stringify(one) === JSON.stringify(other) : agree(one, other);
  });
}

/**
 * The server puts a number in place of the name in `[[A secret page|other words]]`.
 *
 * @param {string} logged
 * @param {string} sent
 */
export function isSameNote(logged, sent) {
  const opening = /\[\[[^[\]|\n]+\|/g;
  const openings = [...(logged.match(opening) ?? [])];
  const veiled = sent.replace(opening, (typed) => {
    const stored = openings.shift() ?? "";
    return /^\[\[#\d+\\?\|$/.test(stored) ? stored : typed;
  });
  return logged === veiled;
}

/** @param {unknown} object */
function pairsOf(object) {
  return JSON.stringify(Object.entries(object ?? {}).sort());
}

/**
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
function agree(one, other) {
  if (!isObject(one) || !isObject(other)) return isObject(one) || isObject(other) || one === other;
  return Object.keys(one).every((key) => !Object.hasOwn(other, key) || agree(one[key], other[key]));
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isObject(value) {
  return value !== null && typeof value === "object";
}
