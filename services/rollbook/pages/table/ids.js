// Ids made from names, so that nobody has to think of one.

const LONGEST = 48;

/** Text without case or accents, for comparing what people type. */
export function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * An id like `name` that is not among `taken`. A name with no Latin letter gets a number. Where an
 * id may be read out as a word, `joint` is `_`, which the chronicle turns back into a space.
 */
export function idFrom(name, taken, joint = "-") {
  const stem = (plain(name).match(/[a-z0-9]+/g) ?? []).join(joint).slice(0, LONGEST);
  for (let count = 1; ; count++) {
    const id = stem ? (count === 1 ? stem : [stem, count].join(joint)) : String(count);
    if (!taken.includes(id)) return id;
  }
}
