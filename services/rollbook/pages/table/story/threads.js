// The threads of the story: which one is in view, and how far this seat has read each.

import { Chronicle } from "../chronicle.js";
import { same } from "../forms/schema.js";
import { t } from "../words.js";

/** @import { Item, Reading, Thread } from "./types.js" */

export const EVERYTHING = "everything";
export const MAIN = "main";
export const ASIDE = "aside";

const ARRIVALS_KEPT = 300;
const GATHERING_MS = 100;

/** @param {string} scene */
export function keyOf(scene) {
  return `scene/${scene}`;
}

/** @param {Thread} thread */
export function titleOf({ key, title }) {
  return title ?? t(`thread.${key}`);
}

export class Threads {
  /** @type {Thread[]} */
  all = [];
  /** @type {Chronicle} */
  chronicle = /** @type {any} */ (null);
  /** @type {object | null} The filters of the search in view. */
  search = null;
  /** @type {number | null} The first entry that was new when the reader came. */
  newFrom = null;
  /** @type {number | null} An entry that has yet to be brought into sight. */
  target = null;
  /** The last entry to arrive that may have changed the journal, or a page's mentions. */
  journalSeq = 0;

  #table;
  #key = EVERYTHING;
  #listedAt = 0;
  /** @type {Item[]} */
  #arrivals = [];
  /** @type {Map<string, number>} How far each thread was read, until the server has it. */
  #marks = new Map();
  /** @type {unknown} */
  #opening;
  #isGathering = false;

  /** @param {any} table */
  constructor(table) {
    this.#table = table;
  }

  async load() {
    this.#take(await this.#table.get(["scenes"]));
    const chosen = this.find(this.#table.tabMemory("thread").get());
    await this.#show((chosen ?? this.#whereTheyStopped()).key);
  }

  get current() {
    return this.find(this.#key) ?? this.all[0];
  }

  get scenes() {
    return this.all.filter(({ id }) => id);
  }

  /** The scene that is being played in, if one is in view. */
  get stage() {
    return this.current.open ? this.current : undefined;
  }

  /** Whether this seat has read before, and has missed something since. */
  get hasMissed() {
    return this.#hasRead && this.all[0].unread > 0;
  }

  /** @param {string} key */
  find(key) {
    return this.all.find((thread) => thread.key === key);
  }

  /**
   * A secret that was revealed from a scene unknown to this seat lies in the main story.
   *
   * @param {Item} item
   */
  holding({ scene, aside }) {
    const thread = (scene && this.find(keyOf(scene))) || this.find(aside ? ASIDE : MAIN);
    return /** @type {Thread} */ (thread);
  }

  /**
   * Turns to a thread, at the entry `at`, or else where the reader stopped.
   *
   * @param {string} key
   * @param {{ at?: number, search?: object | null }} [how]
   */
  async open(key, how) {
    await this.#show(key, how);
    this.#table.changed();
  }

  /** Catches up with what was written, or read on another device, while the reader was away. */
  async resume() {
    await this.refresh();
    const first = this.#firstNew(this.current);
    if (!first || this.search) return;
    const { chronicle } = this;
    if (!chronicle.find(first)) await this.#show(this.#key);
    else this.newFrom = this.target = first;
    this.#table.changed();
  }

  async refresh() {
    this.update(await this.#table.get(["scenes"]));
  }

  /** @param {Reading} reading */
  update(reading) {
    const before = this.#shown();
    this.#take(reading);
    for (const [key, seq] of this.#marks) {
      if ((this.find(key)?.read ?? seq) >= seq) this.#marks.delete(key);
    }
    if (!same(before, this.#shown())) this.#table.changed();
  }

  /** @param {Item} item One that the socket has brought, or its stub. */
  add(item) {
    this.#arrivals = [...this.#arrivals.slice(-ARRIVALS_KEPT), item];
    this.chronicle.add(item);
    const { lines, amends, note, events } = item;
    if (!lines || amends.length || note?.includes("[[") || events[0]?.page)
      this.journalSeq = item.seq;
  }

  /** @param {number} seq The thread in view has been read up to this entry. */
  markRead(seq) {
    const { key, read } = this.current;
    if (this.search || !this.#table.keepsPlace) return;
    if (seq <= Math.max(read, this.#marks.get(key) ?? 0)) return;
    this.#marks.set(key, seq);
    if (this.#isGathering) return;
    this.#isGathering = true;
    setTimeout(() => this.sendMarks(), GATHERING_MS);
  }

  /** Those that the server has not yet shown, so each new connection sends them again. */
  sendMarks() {
    this.#isGathering = false;
    for (const [key, seq] of this.#marks) {
      const thread = this.find(key);
      if (thread) this.#table.say({ type: "read", seq, ...thread.filter });
    }
  }

  /**
   * @param {string} key
   * @param {{ at?: number, search?: object | null }} [how]
   */
  async #show(key, { at, search = null } = {}) {
    const thread = this.find(key) ?? this.all[0];
    const first = search ? null : this.#firstNew(thread);
    const source = {
      /** @param {object} query */
      read: (query) => this.#read({ ...thread.filter, ...search, ...query }),
      /** @param {Item} item */
      includes: (item) => !search && (thread.key === EVERYTHING || this.#belongs(item, thread.key)),
      /** @param {number} seq */
      since: (seq) => this.#arrivals.filter((item) => item.seq > seq),
    };
    const opening = Chronicle.open(source, at ?? first);
    this.#opening = opening;
    const chronicle = await opening;
    if (this.#opening !== opening) return;
    Object.assign(this, { chronicle, search, newFrom: first, target: at ?? first });
    this.#key = thread.key;
    // A reload must not move the seat, and its rolls, to another scene.
    this.#table.tabMemory("thread").set(thread.key);
  }

  /**
   * Work on the journal can fill many pages with stubs. They are then read past in one step.
   *
   * @param {object} query
   */
  async #read(query) {
    const page = await this.#table.get(["chronicle"], query);
    const stubs = page.items.filter((/** @type {Item} */ item) => !item.lines).length;
    const isThin = page.more && stubs > page.items.length / 2;
    return isThin ? this.#table.get(["chronicle"], { ...query, stubs: false }) : page;
  }

  /**
   * @param {Item} item
   * @param {string} key
   */
  #belongs(item, key) {
    // A new scene's first entries arrive before the list of scenes has it.
    const isOfLiveScene = item.scene && (item.seq > this.#listedAt || this.find(keyOf(item.scene)));
    const own = isOfLiveScene ? keyOf(String(item.scene)) : this.holding(item).key;
    return Boolean(item.lines) && own === key;
  }

  /** To a newcomer everything is new, and they start at the latest. */
  get #hasRead() {
    return this.all.some(({ read }) => read > 0);
  }

  /** @param {Thread} thread */
  #firstNew(thread) {
    return this.#hasRead && this.#table.keepsPlace ? thread.first_unread : null;
  }

  /** The thread that was read last, unless only others have news. With no scene, all are one. */
  #whereTheyStopped() {
    const [everything, ...threads] = this.all;
    if (!this.#hasRead || !this.scenes.some(({ open }) => open)) return everything;
    const furthest = Math.max(...threads.map(({ read }) => read));
    const last = threads.filter(({ read }) => read === furthest);
    const stopped = last.length === 1 ? last[0] : undefined;
    if (stopped?.unread) return stopped;
    const waiting = threads.find(({ first_unread }) => first_unread === everything.first_unread);
    return (everything.unread ? waiting : stopped) ?? everything;
  }

  /** @param {Reading} reading */
  #take({ seq, scenes, main, aside }) {
    if (seq < this.#listedAt) return;
    this.#listedAt = seq;
    const threads = [
      { ...main, key: MAIN, filter: { thread: MAIN } },
      ...scenes.map((scene) => ({
        ...scene,
        key: keyOf(scene.id),
        filter: { scene: scene.id },
      })),
      { ...aside, key: ASIDE, filter: { thread: ASIDE } },
    ];
    // What was read as it arrived is never shown as new, though its mark is still on the way.
    for (const thread of threads) {
      const marked = Math.max(this.#marks.get(thread.key) ?? 0, this.#marks.get(EVERYTHING) ?? 0);
      if (marked >= seq) Object.assign(thread, { unread: 0, whispers: 0, first_unread: null });
    }
    const firsts = threads.flatMap(({ first_unread }) => first_unread ?? []);
    const everything = {
      key: EVERYTHING,
      filter: {},
      read: Math.min(...threads.map(({ read }) => read)),
      unread: threads.reduce((sum, { unread }) => sum + unread, 0),
      whispers: threads.reduce((sum, { whispers }) => sum + whispers, 0),
      first_unread: firsts.length ? Math.min(...firsts) : null,
    };
    this.all = [everything, ...threads];
  }

  #shown() {
    return this.all.map(({ read, first_unread, ...shown }) => shown);
  }
}
