// An item of the feed, cut into the things that appear one after another.

import { withNewVerdicts } from "./corrections.js";

const INLINE = ["text", "code", "link", "emphasis", "strong", "strike"];
const HIDDEN = "▒▒▒";
// These keep the record, and are no part of the show. The subtitles leave out the same.
const BACKSTAGE = ["campaign.undo", "campaign.reveal", "campaign.erase_text", "story.amend"];

/**
 * For each line its `roll`, if it has one, its `cues` and its `text`. Then come the item's `seq`,
 * and the number of a session that it `closes`.
 */
export function* beatsOf(item) {
  if (item.undone_by) return;
  for (const told of [item, item.revealed]) {
    if (!told?.lines || told.undone_by || told.aside || BACKSTAGE.includes(told.type)) continue;
    const entry = told.seq;
    for (const { type, roll, text, cues = [] } of withNewVerdicts(told)) {
      if (roll) yield { entry, roll, byHand: told.dice === "table" };
      else if (told !== item) continue; // of an old entry that is revealed, only the dice play
      for (const cue of cues) yield { entry, cue: { cue, text, roll, seq: entry } };
      if (type === "story.posted") {
        const shown = shownIn(told);
        if (shown) yield { entry, shown, isNote: true };
        if (told.note) yield { entry, lead: text, text: postText(text, told), isNote: true };
      } else if (text && !type.startsWith("dice.seed_")) {
        yield { entry, text }; // a seed's hash means nothing to an audience
      }
    }
  }
  yield { seq: item.seq };
  const closing = item.events?.find((event) => event.type === "session.closed");
  if (closing) yield { closes: closing.session };
}

/** What a post shows to the table: a page, or pictures with no words. */
function shownIn(told) {
  const { events, speaker, note, pictures } = told;
  const isPage = events?.[0].page && speaker;
  if (!isPage && (note || !pictures?.length)) return null;
  return { title: isPage && speaker, text: note && wordsOf(told, "\n"), pictures };
}

/** A post on one line, after the `lead` that says whose it is. Markdown keeps only its words,
 * and no spoiler. */
export function postText(lead, told) {
  return `${lead} ${wordsOf(told, " ")}`;
}

function wordsOf({ note, rich }, lineEnd) {
  const ending = (kind) => (INLINE.includes(kind) ? "" : kind === "cell" ? " " : lineEnd);
  const words = ({ kind, text, children = [] }) =>
    kind === "spoiler" ? HIDDEN : (text ?? "") + children.map(words).join("") + ending(kind);
  return rich ? rich.map(words).join("").trim() : note;
}
