// Holds each entry in a member's name against what their seat sent.

import { isAutomatic } from "../../verify/entry.js";
import { noteBlindRolls } from "./blind-rolls.js";
import { isAsSent, isSameNote } from "./comparing.js";
import { Kept } from "./kept.js";

/**
 * @typedef {import("../../verify/entry.js").Entry} Entry
 * @typedef {import("./sent.js").Sent} Sent
 */

const USUAL_WAYS = ["own_link", "bot", "unknown"];

export class Authorship {
  #table;
  #sent;
  #findings;
  /** @type {Kept<string[]>} The links that this browser has held, and the routes in use before it came. */
  #familiar;

  /**
   * @param {any} table
   * @param {import("./sent.js").SentCommands} sent
   * @param {import("./findings.js").Findings} findings
   */
  constructor(table, sent, findings) {
    this.#table = table;
    this.#sent = sent;
    this.#findings = findings;
    this.#familiar = new Kept(`${table.id}.${table.me.member ?? ""}`, "familiar", () => []);
    this.#learn(`link ${table.me.link}`);
  }

  /**
   * @param {Entry[]} entries Each is to be given once.
   * @param {number} arrival The log's last entry when this browser first took the seat.
   * @param {string[]} [hosts] Unknown where the browser cannot verify the log.
   */
  judge(entries, arrival, hosts) {
    const { member } = this.#table.me;
    const all = this.#sent.all;
    const blind = [];
    for (const entry of entries) {
      const { seq, body, outline } = entry;
      // A command whose entry has been compared does not account for a second one with its id.
      const sent = all.find(
        (each) => each.seq === seq || (each.command && each.id === body?.command.id),
      );
      const isPlay = outline ? outline.kind === "play" : true;
      if (!body && isPlay && (sent || (outline && outline.actor === member))) {
        blind.push({ seq, scene: sent?.command?.scene });
      }
      const isMine = !body || sent?.id === body.command.id;
      if (sent && isMine) this.#compare(entry, sent, hosts);
      else if (sent?.command) this.#reportAltered(entry, sent);
      else if (member && (body?.command.actor ?? outline?.actor) === member) {
        this.#ask(entry, seq <= arrival);
      }
    }
    if (entries.length) noteBlindRolls(this.#table, blind, entries[0].seq);
  }

  /** @param {string} route */
  #learn(route) {
    const known = this.#familiar.value;
    if (!known.includes(route)) this.#familiar.value = [...known, route];
  }

  /**
   * @param {Entry} entry
   * @param {Sent} sent
   * @param {string[]} [hosts]
   */
  #compare(entry, sent, hosts) {
    const { id, command } = sent;
    if (!command) return;
    const { seq, body } = entry;
    // The server joins an edit to the page's other words, and copies them to a post that shows it.
    const isOfPage = command.page && /^(journal|story)\./.test(command.type);
    const text = isOfPage ? undefined : entry.text;
    const { notes } = this.#sent;
    const fields = this.#table.command(command.type)?.schema.properties ?? {};
    const isAltered =
      (body && !isAsSent(command, body.command, fields, text)) ||
      (text && notes.has(id) && !isSameNote(text.note, notes.get(id) ?? "")) ||
      this.#isPassedOff(entry, command.actor, hosts);
    if (isAltered) this.#reportAltered(entry, sent);
    notes.delete(id);
    sent.command = undefined;
    this.#sent.update(id, { seq, command: undefined });
  }

  /**
   * A server that logs a player's command as anything but their own gives it other dice.
   *
   * @param {Entry} entry
   * @param {string} actor
   * @param {string[]} [hosts]
   */
  #isPassedOff({ body, outline }, actor, hosts) {
    if (!outline || !this.#table.me.member) return false;
    if (body) return body.via?.way !== "link" || Boolean(body.via.made_up_id);
    const isPlayer = hosts && !hosts.includes(actor);
    return outline.kind === "play" && (outline.actor !== actor || (isPlayer && outline.draw));
  }

  /**
   * @param {Entry} entry
   * @param {Sent} sent
   */
  #reportAltered({ text, ...entry }, sent) {
    const { seq, hash } = entry;
    this.#findings.add({ key: `altered ${hash}`, kind: "altered", seq, evidence: { sent, entry } });
  }

  /**
   * @param {Entry} entry
   * @param {boolean} isHistory It is older than this browser's seat, which cannot have sent it.
   */
  #ask({ seq, hash, body }, isHistory) {
    const { via, command, at } = body ?? {};
    // The server never writes words for anybody.
    if (command && isAutomatic(command) && !body?.text_digest) return;
    // After an import or a restore, it changes the seed in a game master's name.
    if (command?.type === "dice.reseed") return;
    if (command?.type === "dice.rotate" && via?.way === "server") return;
    // It erases the posts that showed a page along with that page.
    if (command?.type === "campaign.erase_text" && via?.way === "server") return;
    // It drafts a session's recap, in the first game master's name.
    if (/^journal\.(write|annotate)$/.test(command?.type ?? "") && via?.way === "server") return;
    const isOwnLink = via?.way === "link" && via.link === this.#table.me.link;
    const way = isOwnLink ? "own_link" : (via?.way ?? "unknown");
    const route = [way, via?.link].join(" ");
    if (isHistory) this.#learn(route);
    if (isHistory && way !== "link") return;
    // Opening the screen sends its reveals with ids of the gateway's.
    if (command?.type === "campaign.reveal" && (isOwnLink || !via)) return;
    // The printed link plays as a game master.
    const isPrinted = way === "operator" && this.#table.isGameMaster;
    const isUsual = USUAL_WAYS.includes(way) || isPrinted || this.#familiar.value.includes(route);
    this.#findings.ask({ seq, hash, type: command?.type, at, via }, way, route, isUsual);
  }
}
