#!/usr/bin/env node
// Checks the hash chain and the dice of an exported log, following docs/log-format.md.
// It shares no code with Rollbook, and needs only Node 18 or later.
//
//   node verify.mjs mirkwood.jsonl [RECEIPT…]
//
// Exit status: 0 sound, 1 broken, 2 could not check.

import { createHash, createHmac } from "node:crypto";
import { createReadStream } from "node:fs";

const FIELDS = new Set(["format", "campaign", "seq", "prev", "digest", "hash", "body", "text"]);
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

function* words(seed, campaign, seq) {
  for (let n = 0; ; n++) {
    const mac = createHmac("sha256", Buffer.from(seed, "hex"));
    const block = mac.update(`${campaign}:${seq}:${n}`).digest();
    for (let at = 0; at < 32; at += 4) yield block.readUInt32BE(at);
  }
}

function fairFaces(seed, campaign, seq, dice) {
  const stream = words(seed, campaign, seq);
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
  commitment = null;
  used = new Set();
  waiting = [];
  verified = 0;
  abandoned = 0;
  withheld = 0;

  add(entry) {
    const { format, campaign, seq, prev, digest, hash, body, text } = entry;
    this.campaign ??= campaign;
    this.require(Object.keys(entry).every((key) => FIELDS.has(key)), "it has an unknown field");
    this.require(seq === this.seq + 1, `entry ${seq} stands in its place`);
    this.require(format === 1 && campaign === this.campaign, "it belongs to another log");
    this.require(prev === this.hash, "`prev` is not the hash of the entry before");
    this.require(hash === digestOf({ campaign, digest, format, prev, seq }), "`hash` is wrong");
    this.require(body ? digestOf(body) === digest : seq > 1, "its body was changed");
    this.require(!text || digestOf(text) === body?.text_digest, "its text was changed");
    if (body) {
      this.takeDice(seq, body);
      body.events.forEach((event) => this.takeEvent(event));
    } else {
      this.withheld += 1;
    }
    [this.seq, this.hash] = [seq, hash];
  }

  takeDice(seq, { dice, command }) {
    const byHand = dice?.source === "table" ? dice.faces : [];
    this.require(canonical(byHand) === canonical(command.dice ?? []), "its table dice differ");
    if (dice && dice.source !== "table") this.waiting.push({ ...dice, seq });
  }

  takeEvent({ type, seed, commitment }) {
    if (type === "dice.seed_committed") {
      this.require(!this.commitment && !this.used.has(commitment), "a seed is dropped or reused");
      this.used.add((this.commitment = commitment));
    } else if (type === "dice.seed_revealed") {
      this.require(sha256(Buffer.from(seed, "hex")) === this.commitment, "it reveals another seed");
      for (const { seq, sides, faces } of this.waiting.splice(0)) {
        const fair = fairFaces(seed, this.campaign, seq, sides);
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
      if (entry.format > 1) throw new Error(`format ${entry.format} is unknown`);
      log.add(entry);
    } catch (error) {
      const cannotTell = entry?.format > 1 || (log.seq === 0 && !entry);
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
    `sound: ${seq} entries (${withheld} withheld), ${verified} rolls verified, ` +
      `${waiting.length} not yet revealed, ${abandoned} unverifiable`,
  );
} catch (error) {
  // A message can quote the file, which must not get to write to the terminal.
  const message = error.message.replace(/\p{C}/gu, "\ufffd");
  console.log(error instanceof Broken ? message : `could not check: ${message}`);
  process.exitCode = error instanceof Broken ? 1 : 2;
}
