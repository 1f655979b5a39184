// The stretch of the chronicle that the page holds, as later entries have corrected it.

const KEPT = 300;

export class Chronicle {
  #items = [];
  #undone = new Set();
  #room = KEPT;

  constructor(page) {
    this.prepend(page);
  }

  get firstSeq() {
    return this.#items[0]?.seq;
  }

  /** What this reader may see, oldest first. An entry that was taken back is marked `undone`. */
  get items() {
    const told = this.#items.filter((item) => item.lines);
    return told.map((item) => (this.#undone.has(item.seq) ? { ...item, undone: true } : item));
  }

  prepend({ items, more }) {
    this.#items.unshift(...items);
    this.#room = Math.max(this.#room, this.#items.length + KEPT);
    this.hasEarlier = more;
    for (const item of items) this.#correct(item);
  }

  add(item) {
    if (item.seq <= this.#items.at(-1)?.seq) return;
    this.#items.push(item);
    this.#correct(item);
    if (this.#items.length > this.#room) {
      this.#items.shift();
      this.hasEarlier = true;
    }
  }

  #correct({ revealed, events = [] }) {
    if (revealed) this.#amend(revealed.seq, revealed);
    for (const event of events) {
      if (event.type === "campaign.text_erased") this.#amend(event.seq, { note: null });
      if (event.type === "campaign.undone") for (const seq of event.entries) this.#undone.add(seq);
    }
  }

  #amend(seq, changes) {
    Object.assign(this.#items.find((item) => item.seq === seq) ?? {}, changes);
  }
}
