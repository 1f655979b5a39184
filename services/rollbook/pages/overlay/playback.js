// Decides when each part of the feed goes on screen: after the delay, in order, one roll at a time.

import { beatsOf, postText } from "./beats.js";
import { undoneBy, withdrawnBy } from "./corrections.js";

export const LANDING_MS = 1_300; // as long as the dice take in roll.css
const UNHURRIED_MS = 3_500;
const HURRIED_MS = 2_200;
const MOST_ROLLS_WAITING = 12; // a round of combat can come at once, and each roll be seen
const STALE_MS = 30_000;
const MOST_BEATS = 5_000;

/** Nothing follows a roll until its dice have landed, so no word or number gives it away. */
export class Playback {
  #beats = [];
  #timer;
  #thrownAt = -Infinity;
  #undoneUntil = 0;

  /**
   * `on` has `text(text, beat)`, `reached(seq)` and `withdraw(isWithdrawn, newText)`, whose
   * arguments are each given a beat. Without `roll(roll, byHand, beat)`, no roll is waited for. It
   * may have `cue(cue, beat)`, `shown(shown, beat)`, `undone(entries)` and `closed(session)`.
   *
   * The past is played at some `haste`, and with nothing skipped.
   */
  constructor(delayMs, on, { isPast = false, haste = 1 } = {}) {
    this.delayMs = delayMs;
    this.on = on;
    this.isPast = isPast;
    this.haste = haste;
  }

  get waiting() {
    return this.#beats.length;
  }

  /** `ageMs` is how long ago the item happened. */
  add(item, ageMs = 0) {
    const due = performance.now() - ageMs + this.delayMs;
    // A secret entry has no time of its own, but it came before this one.
    for (let i = this.#beats.length - 1; this.#beats[i]?.due > due; i--) this.#beats[i].due = due;
    const isWithdrawn = withdrawnBy(item);
    if (isWithdrawn) {
      this.#beats = this.#beats.flatMap((beat) => (isWithdrawn(beat) ? amended(beat, item) : beat));
      // What an undo takes from the screen goes when its numbers do. Erased words go at once.
      const undone = undoneBy(item);
      if (undone.length > 0) this.#beats.push({ undone, due });
      else this.on.withdraw?.(isWithdrawn, (beat) => amended(beat, item)[0]?.text);
    }
    // From an entry that was taken back until its undo, the company has numbers that do not stand.
    this.#undoneUntil = Math.max(this.#undoneUntil, item.undone_by ?? 0);
    for (const beat of beatsOf(item)) {
      if (beat.seq < this.#undoneUntil) continue;
      if (this.on.roll || !beat.roll) this.#beats.push({ ...beat, due });
    }
    this.#beats.splice(0, this.#beats.length - MOST_BEATS);
    this.#playIn(0);
  }

  clear() {
    this.#beats = [];
    this.#undoneUntil = 0;
  }

  #playIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#play(), ms);
  }

  #play() {
    const now = performance.now();
    const waiting = this.#catchUp(now);
    const pause = waiting > 1 ? HURRIED_MS : UNHURRIED_MS;
    while (this.#beats.length > 0) {
      const { due, roll, byHand, text, seq, cue, closes, undone, shown } = this.#beats[0];
      const start = Math.max(due, this.#thrownAt + (roll ? pause : LANDING_MS) / this.haste);
      if (start > now) return this.#playIn(start - now);
      const beat = this.#beats.shift();
      if (roll) {
        this.#thrownAt = now;
        this.on.roll(roll, byHand, beat);
      } else if (seq) {
        this.on.reached(seq);
      } else if (cue) {
        this.on.cue?.(cue, beat);
      } else if (shown) {
        this.on.shown?.(shown, beat);
      } else if (undone) {
        this.on.undone?.(undone);
      } else if (closes) {
        this.on.closed?.(closes);
      } else {
        this.on.text(text, beat);
      }
    }
  }

  /** Skips what is too late or too much to show, and says how many rolls are still waiting. */
  #catchUp(now) {
    const rolls = this.#beats.filter((beat) => beat.roll && beat.due <= now);
    if (this.isPast) return rolls.length;
    const first = rolls.length > MOST_ROLLS_WAITING ? rolls.at(-MOST_ROLLS_WAITING) : null;
    const from = this.#beats.indexOf(first);
    this.#beats = this.#beats.filter(
      (beat, place) => beat.seq || beat.undone || (place >= from && now - beat.due < STALE_MS),
    );
    return Math.min(rolls.length, MOST_ROLLS_WAITING);
  }
}

/** What is left of a withdrawn beat: an amended post in its new words, and otherwise nothing. */
function amended(beat, { amends }) {
  const post = beat.lead && amends.find(({ seq, note }) => seq === beat.entry && note);
  return post ? [{ ...beat, text: postText(beat.lead, post) }] : [];
}
