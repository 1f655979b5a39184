// An item of the feed, cut into the things that appear one after another.

/** For each line its `roll`, if it has one, and its `text`. Last comes the item's `seq`. */
export function* beatsOf(item) {
  for (const told of [item, item.revealed]) {
    for (const { type, roll, text } of told?.lines ?? []) {
      if (roll) yield { roll, byHand: told.dice === "table" };
      if (type === "story.posted") {
        if (told.note) yield { text: `${text} ${told.note}`, noteOf: told.seq };
      } else if (!type.startsWith("dice.seed_")) {
        yield { text }; // a seed's hash is for the audit, and means nothing to an audience
      }
    }
  }
  yield { seq: item.seq };
}

/** The entry whose note this item erases. One that the delay still holds is then never shown. */
export function erasedBy(item) {
  return item.events?.find((event) => event.type === "campaign.text_erased")?.seq;
}
