// A seat's own record of a campaign, against which it holds the server. See docs/players/receipts.md.

import { paced } from "../paced.js";
import { holdsRoll } from "../story/post-dice.js";
import { Authorship } from "./authorship.js";
import { Checker } from "./checker.js";
import { Findings } from "./findings.js";
import { contradicted, Heads, LATEST_HEADS, pageOf } from "./heads.js";
import { Kept } from "./kept.js";
import { SentCommands } from "./sent.js";

/**
 * @typedef {import("./heads.js").Head} Head
 * @typedef {import("./heads.js").Page} Page
 * @typedef {import("./sent.js").Command} Command
 */

const PAGE = 1000;
/** How long a reply's entry may take to come down the socket, before it is asked for. */
const ARRIVAL_MS = 1000;
const NO_SEED = { seq: 0, commitment: "" };
const SHARED_ROLLS = ["dice.roll", "turn.declare"];

export class Receipts {
  /** @type {Set<() => void>} Each is called whenever anything here may have changed. */
  watchers = new Set();
  /** @type {Set<string>} The ids of the commands that this tab is waiting on. */
  awaited = new Set();
  #table;
  #authorship;
  /** @type {Kept<{ arrival?: number, judged: number }>} */
  #seated;
  /** The newest commitment that an item or a reply has told of. The company view comes later. */
  #seed = NO_SEED;
  /** @type {import("./heads.js").Entry[]} The last entry read on this connection, and those since. */
  #arrivals = [];
  #read = paced(
    () => this.#readOn(),
    () => this.#table.connected,
  );

  /** @param {any} table */
  constructor(table) {
    // By member, not by link: a host can replace a link.
    const seat = `${table.id}.${table.me.member ?? ""}`;
    this.#table = table;
    this.heads = new Heads(seat);
    this.checker = new Checker(seat);
    this.sent = new SentCommands(seat);
    this.findings = new Findings(seat);
    this.#authorship = new Authorship(table, this.sent, this.findings);
    this.#seated = new Kept(seat, "seated", () => ({ judged: 0 }));
    this.checker.tryAgain();
  }

  /** For each new connection: the log may be another one by now. */
  check() {
    this.#seed = NO_SEED;
    this.#arrivals = [];
    this.#seated.value = { arrival: this.#table.company.seq, ...this.#seated.value };
    this.#read();
  }

  /**
   * @param {{ seq: number, hash: string }} item One that the socket has brought, or its stub.
   * @param {import("./heads.js").Entry} [entry] The same as it is stored, unless it is history.
   */
  arrived(item, entry) {
    this.#saw(item);
    if (entry && this.#arrivals.length < PAGE) this.#arrivals.push(entry);
    this.#read();
  }

  /**
   * @param {{ seq: number, hash: string, events?: any[], lines?: { text: string }[],
   *   dice?: string, secret?: boolean }} told An item, a stub or an accepted reply.
   */
  #saw({ seq, hash, events, lines, dice, secret }) {
    const said = dice && !secret ? lines?.[0]?.text : undefined;
    this.heads.add([{ seq, hash, said }]);
    const committed = events?.find(({ type }) => type === "dice.seed_committed");
    if (committed && seq > this.#seed.seq) this.#seed = { seq, commitment: committed.commitment };
  }

  /**
   * Sends a command with an id that nobody can guess, and the commitment that this seat has seen.
   *
   * @param {Command} command
   * @param {(command: Command) => Promise<any>} transmit
   */
  send(command, transmit) {
    const { company } = this.#table;
    const { shared, schema } = this.#table.command(command.type) ?? {};
    const rollsInPost = command.type === "story.post" && holdsRoll(String(command.note));
    const mayRoll =
      (!shared || SHARED_ROLLS.includes(command.type) || rollsInPost) && !command.dice;
    // Words need not be refused because the seed has changed, and a game may use the field's name.
    const namesSeed = mayRoll && schema?.properties.commitment?.["x-envelope"];
    const { commitment } = this.#seed.seq > company.seq ? this.#seed : company;
    const whole = namesSeed && commitment ? { ...command, commitment } : command;
    const id = this.sent.begin(whole, mayRoll);
    this.awaited.add(id);
    return transmit({ ...whole, id }).then((reply) => {
      this.awaited.delete(id);
      this.#takeReply(id, reply);
      return reply;
    });
  }

  /**
   * The receipts to hold a log to. A loss that the player has accepted no longer counts.
   *
   * @param {boolean} [asEvidence] Even so, those that were lost are wanted.
   */
  held(asEvidence = false) {
    const losses = this.findings.all.filter(({ isLoud }) => isLoud || asEvidence);
    return [...losses.flatMap(({ lost }) => lost ?? []), ...this.heads.all];
  }

  changed() {
    for (const watcher of this.watchers) watcher();
  }

  /**
   * @param {string} id
   * @param {any} reply
   */
  #takeReply(id, reply) {
    if (reply.status === "accepted") {
      this.sent.update(id, { seq: reply.seq });
      this.#saw(reply);
      const hasArrived = (this.#arrivals.at(-1)?.seq ?? 0) >= reply.seq;
      setTimeout(this.#read, hasArrived ? 0 : ARRIVAL_MS);
    } else if (reply.error?.code !== "closed") {
      this.sent.update(id, { error: reply.error });
    }
    this.changed();
  }

  async #readOn() {
    let isBehind = true;
    while (isBehind && this.#table.connected) {
      isBehind = await this.#readPage();
      this.changed();
    }
  }

  /** Whether there is more to read. */
  async #readPage() {
    const [place, heads, arrivals] = [this.checker.place, this.heads.all, this.#arrivals];
    const { arrival = 0, judged } = this.#seated.value;
    // From an entry that was read before, whose hash vouches for all those before it.
    const first = Math.min(place.seq, judged + 1, this.heads.disputed ?? Infinity);
    const page = pageOf(arrivals, first, heads) ?? (await this.#page(Math.max(0, first - 1)));
    const lost = contradicted(heads, page);
    if (lost.length) {
      await this.#reportLoss(heads, lost);
      return true;
    }
    this.heads.addEntries(page.entries);
    const last = page.entries.at(-1);
    if (last) arrivals.splice(0, arrivals.filter(({ seq }) => seq <= last.seq).length, last);
    const fresh = page.entries.filter(({ seq }) => seq > place.seq);
    const next = await this.checker.take(place, fresh);
    const { fault } = next;
    if (fault) {
      const key = `broken ${fault.seq} ${fault.cause}`;
      this.findings.add({ key, kind: "broken", seq: fault.seq, fault });
    }
    this.#judge(page.entries, arrival, next.progress?.hosts);
    return next.seq < page.seq && (fresh.length > 0 || next.seq < place.seq);
  }

  /**
   * @param {import("./heads.js").Entry[]} entries
   * @param {number} arrival
   * @param {string[]} [hosts]
   */
  #judge(entries, arrival, hosts) {
    const seated = this.#seated.value;
    const due = entries.filter(({ seq }) => seq > seated.judged);
    // Only its reply tells whose a blind roll is, so that entry waits for the replies on their way.
    const { member } = this.#table.me;
    const replied = new Set(this.sent.all.map(({ seq }) => seq));
    const waiting = due.findIndex(
      ({ seq, body, outline }) => !body && outline?.actor === member && !replied.has(seq),
    );
    if (waiting >= 0 && this.sent.expectsReply) due.length = waiting;
    this.#authorship.judge(due, arrival, hosts);
    this.#seated.value = { ...seated, judged: due.at(-1)?.seq ?? seated.judged };
  }

  /**
   * Keeps the old receipts as evidence, and begins afresh with the log as it now is.
   *
   * @param {Head[]} heads
   * @param {Head[]} known Those that are known to be lost.
   */
  async #reportLoss(heads, known) {
    const page = await this.#page(Math.max(0, known[0].seq - LATEST_HEADS));
    const { seq } = contradicted(heads, page)[0] ?? known[0];
    const lost = heads.filter((head) => head.seq >= seq);
    const kind = seq > page.seq ? "shortened" : "rewritten";
    this.findings.add({
      key: `lost ${lost[0].hash}`,
      kind: seq === 1 ? "replaced" : kind,
      seq,
      last: page.seq,
      lost,
      evidence: { entries: this.heads.entries },
    });
    this.heads.clear();
    this.checker.clear();
    this.#arrivals = [];
    const { arrival = 0, judged } = this.#seated.value;
    const stood = Math.min(seq - 1, page.seq);
    this.#seated.value = {
      arrival: stood === 0 ? page.seq : Math.min(arrival, stood),
      judged: Math.min(judged, stood),
    };
    this.sent.forgetFrom(stood + 1);
    this.#table.dropLost(lost);
    this.#seed = NO_SEED;
  }

  /**
   * @param {number} after
   * @returns {Promise<Page>}
   */
  #page(after) {
    return this.#table.get(["entries"], { after, limit: PAGE });
  }
}
