// Puts a campaign's public feed on the stage, for as long as the page is open; or a past session.

import { Api, ApiError, campaignPath } from "../shared/api.js";
import { Pictures } from "../shared/pictures.js";
import { CampaignSocket } from "../shared/socket.js";
import { CompanyReader } from "./company-reader.js";
import { hasCues } from "./cues.js";
import { findOpening } from "./opening.js";
import { Playback } from "./playback.js";
import { Portraits } from "./portraits.js";
import { itemsOf, recite } from "./recital.js";

const RETRY_MS = 3_000;
const RETRY_REFUSED_MS = 60_000;

export class Broadcast {
  #company;
  #socket;
  #campaign;
  #cueLabels;
  #pictures;
  #seenBefore = 0;

  constructor(token, options, stage) {
    this.token = token;
    this.options = options;
    this.stage = stage;
    this.api = new Api(token);
    // Whoever's token it is, the audience gets what the public may see.
    this.reading = { public: true, language: options.language || undefined };
    // With no dice on screen a cue still waits for them, since another source may show them.
    const waitsForDice = stage.showsRolls || hasCues(options);
    const on = {
      roll: waitsForDice && ((roll, byHand, beat) => stage.showRoll(roll, byHand, beat)),
      text: (text, beat) => stage.showText(text, beat),
      shown: (shown, beat) => stage.showHandout(shown, this.#pictures, beat),
      withdraw: (isWithdrawn, newText) => stage.withdraw(isWithdrawn, newText),
      undone: (entries) => this.#takeBack(entries),
      reached: (seq) => this.#company.moveTo(seq),
      cue: (cue, beat) => stage.showCue({ ...cue, label: this.#cueLabels.get(cue.cue) }, beat),
      closed: (session) => options.summary > 0 && this.#sumUp(session),
    };
    const pace = { isPast: options.session > 0, haste: stage.haste };
    this.playback = new Playback(options.delay * 1000, on, pace);
  }

  start() {
    this.#open().catch((error) => this.#fail(error));
  }

  // A campaign and its tokens are unknown for as long as a restore takes.
  #fail({ code, revoked }) {
    if (revoked || code === "forbidden") this.#startAgain("refused", RETRY_REFUSED_MS);
    else this.#startAgain("away", RETRY_MS);
  }

  async #open() {
    const opening = await findOpening(this.api, this.playback.delayMs);
    this.#campaign = opening.campaign;
    const { cues } = await this.#read("cues");
    this.#cueLabels = new Map(cues.map(({ id, label }) => [id, label]));
    this.#pictures = new Pictures(this.api, this.#campaign, this.reading);
    this.stage.portraits = new Portraits(this.#pictures);
    if (this.playback.isPast) await this.#recite();
    else this.#follow(opening);
  }

  #read(...path) {
    return this.api.get(campaignPath(this.#campaign, ...path), this.reading);
  }

  #show(company, kit) {
    const read = (path, query) =>
      this.api.get(campaignPath(this.#campaign, ...path), { ...this.reading, ...query });
    this.stage.showCompany(company, kit);
    this.stage.showMap(company.seq, read, this.#pictures);
  }

  async #takeBack(entries) {
    const { stage, options } = this;
    stage.withdraw(
      ({ entry }) => entries.includes(entry),
      () => null,
    );
    const earlier = options.scenes.size > 0 ? entries.filter((seq) => seq <= this.#seenBefore) : [];
    const read = (seq) => this.#read("entries", seq).catch(() => ({}));
    const items = await Promise.all(earlier.sort((a, b) => a - b).map(read));
    const cues = items.flatMap(({ lines = [] }) => lines.flatMap((line) => line.cues ?? []));
    stage.studio.takeBack(entries, cues);
  }

  #sumUp(session) {
    // A card that came late, after an outage, would cover whatever followed the session.
    this.#read("sessions", session, "summary").then(
      (summary) => this.stage.showSummary(summary),
      () => {},
    );
  }

  async #recite() {
    const { api, reading, stage, options } = this;
    const today = await this.#read("company");
    const session = today.sessions.find(({ number }) => number === options.session);
    if (!session) throw new ApiError({ code: "not_found", message: "no such session" }, 404);
    // The portraits are today's, since no earlier one is kept.
    const portraitOf = (id) => today.characters.find((each) => each.id === id)?.portrait;
    this.#company = new CompanyReader(api, this.#campaign, reading, (view, kit) => {
      const characters = view.characters.map((it) => ({ ...it, portrait: portraitOf(it.id) }));
      this.#show({ ...view, characters }, kit);
    });
    this.#company.moveTo(session.first);
    stage.state = "playing";
    await recite(itemsOf(api, this.#campaign, reading, session), this.playback, options);
    stage.state = "ended";
  }

  #follow({ campaign, seq, ageOf }) {
    const { api, token, reading, stage, playback } = this;
    this.#company = new CompanyReader(api, campaign, reading, (...it) => this.#show(...it));
    this.#company.moveTo(seq);
    this.#seenBefore = seq;
    let missedThrough = 0;
    this.#socket = new CampaignSocket(
      campaign,
      { token, after: seq, company: true, ...reading },
      {
        ready(ready) {
          missedThrough = ready.seq;
          stage.state = "live";
        },
        item: (item) => playback.add(item, item.seq <= missedThrough ? ageOf(item) : 0),
        company: (view) => this.#company.hold(view),
        away: () => (stage.state = "away"),
        reset: () => this.#startAgain("away", 0),
        refused: (error) => this.#fail(error),
      },
    );
  }

  #startAgain(state, afterMs) {
    this.#socket?.close();
    this.#company?.stop();
    this.playback.clear();
    this.stage.clear();
    this.stage.state = state;
    setTimeout(() => this.start(), afterMs);
  }
}
