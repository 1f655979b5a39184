#!/usr/bin/env node
// Checks the hash chain and the dice of an exported log, following docs/authors/log-format.md.
// It shares no code with Rollbook, and needs only Node 18 or later.
//
//   node verify.mjs mirkwood.jsonl [RECEIPT…]
//
// Exit status: 0 sound, 1 broken, 2 could not check.

import { createHash, createHmac } from "node:crypto";
import { createReadStream } from "node:fs";

const LINKED = ["format", "campaign", "seq", "prev", "digest", "outline"];
const FIELDS = new Set([...LINKED, "hash", "body", "text"]);
const POSTS = ["story.post", "story.amend", "campaign.erase_text"];
const SECRET_POSTS = [...POSTS, "scene.open", "scene.close", "character.portrait"];
const WAYS = ["link", "bot", "operator", "redis", "server"];
const AUTOMATIC = ["deadline", "away", "declared"];
const SHOWS_ITS_DICE = /^(dice|freeform|one_ring|one_ring_2e|yokai_senso)\.(?!attribute_invoked$)/;
const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"/gs;

class Broken extends Error {
  constructor(seq, cause) {
    super(`broken at entry ${seq}: ${cause}`);
  }
}

const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const digestOf = (value) => sha256(canonical(value));

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

function parse(line) {
  const entry = JSON.parse(line);
  // JSON.parse hides a repeated key and reads 1.0 as 1, so look at what lies between the strings.
  const [given, kept] = [line, canonical(entry)].map((text) => text.replace(STRINGS, ""));
  if (given.split(":").length !== kept.split(":").length) throw new Error("a key is given twice");
  if (/\d[.eE]/.test(given)) throw new Error("a number is not an integer");
  return entry;
}

function* words(seed, label) {
  for (let n = 0; ; n++) {
    const mac = createHmac("sha256", Buffer.from(seed, "hex"));
    const block = mac.update(`${label}:${n}`).digest();
    for (let at = 0; at < 32; at += 4) yield block.readUInt32BE(at);
  }
}

function fairFaces(seed, label, seq, dice) {
  const stream = words(seed, label);
  return dice.map((sides) => {
    if (!(sides >= 1 && sides <= 2 ** 32)) throw new Broken(seq, "no such die");
    let word;
    do word = stream.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % sides));
    return (word % sides) + 1;
  });
}

class Log {
  seq = 0;
  hash = "0".repeat(64);
  format = 1;
  ids = new Set();
  hosts = new Set();
  draws = 0;
  undoable = new Set();
  declarations = new Map(); // by seq: { actor, label }, or { withheld } for what may be one
  commitment = null;
  used = new Set();
  waiting = [];
  verified = 0;
  abandoned = 0;
  withheld = 0;

  add(entry) {
    const { format, campaign, seq, prev, digest, hash, outline, body, text } = entry;
    const link = Object.entries(entry).filter(([key]) => LINKED.includes(key));
    this.campaign ??= campaign;
    this.require(Object.keys(entry).every((key) => FIELDS.has(key)), "it has an unknown field");
    this.require(seq === this.seq + 1, `entry ${seq} stands in its place`);
    this.require(campaign === this.campaign, "it belongs to another log");
    this.require(format === this.format, `the log is in format ${this.format} here`);
    this.require(prev === this.hash, "`prev` is not the hash of the entry before");
    this.require(hash === digestOf(Object.fromEntries(link)), "`hash` is wrong");
    this.require(body ? digestOf(body) === digest : seq > 1, "its body was changed");
    this.require(!text || digestOf(text) === body?.text_digest, "its text was changed");
    this.require(format === 2 ? outline : outline === undefined, "its outline is out of place");
    if (outline) this.takeOutline(outline);
    if (!outline || outline.kind === "play") this.undoable.add(seq);
    if (body) {
      this.takeCommand(seq, body);
      if (outline) this.matchOutline(outline, body);
      this.takeDice(seq, outline?.draw, body);
      this.matchFaces(body);
      body.events.forEach((event) => this.takeEvent(event));
    } else {
      this.declarations.set(seq, { withheld: true });
      this.withheld += 1;
    }
    [this.seq, this.hash] = [seq, hash];
  }

  takeOutline({ kind, actor, draw, takes_back, ...others }) {
    const isWhole =
      ["post", "undo", "play", "table"].includes(kind) &&
      Object.keys(others).length === 0 &&
      (kind === "post" ? actor === undefined : typeof actor === "string") &&
      (kind === "play" || draw === undefined) &&
      (kind === "undo" ? takes_back?.length > 0 : takes_back === undefined);
    this.require(isWhole, "its outline is malformed");
    this.require(draw === undefined || draw === ++this.draws, "its draw is not the next");
    for (const seq of takes_back ?? []) {
      this.require(this.undoable.delete(seq), `entry ${seq} cannot be taken back`);
    }
  }

  // Only the rules can tell a `play` with no dice from a `table`.
  matchOutline({ kind, actor, takes_back }, { command, events, dice, audience }) {
    const isPost = (audience ? SECRET_POSTS : POSTS).includes(command.type);
    const undone = events.find(({ type }) => type === "campaign.undone")?.entries;
    const agrees =
      (isPost ? kind === "post" : actor === command.actor) &&
      (kind === "undo") === (command.type === "campaign.undo") &&
      (!dice || kind === "play") &&
      canonical(takes_back ?? []) === canonical(undone ?? []);
    this.require(agrees, "its body gives another outline");
  }

  takeCommand(seq, { command, via }) {
    const { id, type, actor, commitment, automatic } = command;
    this.require(!this.ids.has(id), "its command's id was used before");
    this.ids.add(id);
    const namesSeed = /^[0-9a-f]{64}$/.test(commitment); // A game may have a field of that name.
    this.require(!namesSeed || commitment === this.commitment, "it names another commitment");
    const isTold =
      WAYS.includes(via?.way) &&
      ["link", "bot"].includes(via.way) === (typeof via.link === "string") &&
      (via.way === "server" || !AUTOMATIC.includes(automatic));
    this.require(this.format === 2 ? isTold : via === undefined, "its `via` is wrong");
    if (type === "turn.declare") {
      this.declarations.set(seq, { actor, label: this.ownLabel(command, via) });
    }
  }

  ownLabel({ actor, id }, via) {
    const isOwn = via?.way === "link" && !via.made_up_id && !this.hosts.has(actor);
    return isOwn ? `${this.campaign}:player:${actor}:${id}` : undefined;
  }

  playDeclaration({ automatic, declaration }) {
    if (automatic !== "declared" || declaration === undefined) return {};
    const declared = this.declarations.get(declaration);
    this.require(this.declarations.delete(declaration), "it plays what was not declared");
    return this.hosts.has(declared.actor) ? {} : declared;
  }

  takeDice(seq, draw, { dice, command, via }) {
    const byHand = dice?.source === "table" ? dice.faces : [];
    this.require(canonical(byHand) === canonical(command.dice ?? []), "its table dice differ");
    const declared = this.playDeclaration(command);
    const own = this.ownLabel(command, via) ?? declared.label;
    if (!dice || dice.source === "table") {
      this.require(!draw, "it has a draw, and no server dice");
    } else if (this.format === 1) {
      this.waiting.push({ ...dice, seq, label: `${this.campaign}:${seq}` });
    } else if (declared.withheld && !draw) {
      this.abandoned += 1;
    } else {
      this.require(own ? !draw : draw, "its dice are not of the kind that its sender draws");
      this.waiting.push({ ...dice, seq, label: own ?? `${this.campaign}:draw:${draw}` });
    }
  }

  matchFaces({ dice, events }) {
    const left = (dice?.faces ?? []).map((face, at) => `${face}/${dice.sides[at]}`);
    for (const event of events.filter(({ type }) => SHOWS_ITS_DICE.test(type))) {
      const shown = [
        ...[event.dice ?? [], event.added ?? [], event].flat(),
        ...[event.feat, event.discarded].map((face) => ({ sides: 12, face })),
        ...(event.faces ?? []).map((face) => ({ sides: 6, face })),
      ];
      for (const { sides, face } of shown.filter((die) => die.face != null)) {
        const at = left.indexOf(`${face}/${sides}`);
        this.require(at >= 0, `it shows a ${face} that is not among its dice`);
        left.splice(at, 1);
      }
    }
  }

  takeEvent({ type, seed, commitment, ...event }) {
    if (type === "campaign.created") {
      this.hosts.add(event.game_master);
    } else if (type === "member.added" || type === "member.changed") {
      if (event.role === "gm") this.hosts.add(event.member);
    } else if (type === "campaign.upgraded") {
      this.format = event.format;
      for (const host of event.hosts ?? []) this.hosts.add(host);
    } else if (type === "dice.seed_committed") {
      this.require(!this.commitment && !this.used.has(commitment), "a seed is dropped or reused");
      this.used.add((this.commitment = commitment));
    } else if (type === "dice.seed_revealed") {
      this.require(sha256(Buffer.from(seed, "hex")) === this.commitment, "it reveals another seed");
      for (const { seq, label, sides, faces } of this.waiting.splice(0)) {
        const fair = fairFaces(seed, label, seq, sides);
        if (canonical(fair) !== canonical(faces)) throw new Broken(seq, `the seed gives ${fair}`);
        this.verified += 1;
      }
      this.commitment = null;
    } else if (type === "dice.seed_abandoned") {
      this.abandoned += this.waiting.splice(0).length;
      this.commitment = null;
    }
  }

  require(condition, cause) {
    if (!condition) throw new Broken(this.seq + 1, cause);
  }
}

async function* linesOf(path) {
  let [decoder, rest] = [null, ""];
  for await (const chunk of createReadStream(path)) {
    decoder ??= new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[chunk[0]] ?? "utf-8");
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    rest = lines.pop();
    yield* lines;
  }
  yield rest;
}

async function verify(path, receipts) {
  const [log, wanted] = [new Log(), new Set(receipts)];
  for await (const line of linesOf(path)) {
    if (!line.trim()) continue;
    let entry;
    try {
      entry = parse(line);
      if (entry.format > 2) throw new Error(`format ${entry.format} is unknown`);
      log.add(entry);
    } catch (error) {
      const cannotTell = entry?.format > 2 || (log.seq === 0 && !entry);
      throw error instanceof Broken || cannotTell ? error : new Broken(log.seq + 1, error.message);
    }
    wanted.delete(log.hash);
  }
  if (log.seq === 0) throw new Error("the file holds no entry");
  log.require(wanted.size === 0, `the log does not hold the receipt ${[...wanted][0]}`);
  return log;
}

try {
  const [path, ...receipts] = process.argv.slice(2);
  if (!path) throw new Error("usage: node verify.mjs FILE [RECEIPT…]");
  const { seq, withheld, verified, waiting, abandoned } = await verify(path, receipts);
  console.log(
    `sound: ${verified ? "" : "the chain only, with no dice checked; "}` +
      `${seq} entries (${withheld} withheld), ${verified} rolls verified, ` +
      `${waiting.length} not yet revealed, ${abandoned} unverifiable`,
  );
} catch (error) {
  // A message can quote the file, which must not get to write to the terminal.
  const message = error.message.replace(/\p{C}/gu, "\ufffd");
  console.log(error instanceof Broken ? message : `could not check: ${message}`);
  process.exitCode = error instanceof Broken ? 1 : 2;
}
