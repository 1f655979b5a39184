// One campaign as this visitor sees it, kept current by its socket.

import { campaignPath } from "../shared/api.js";
import { CampaignSocket } from "../shared/socket.js";
import { DOUBLE_TAP_MS, settle } from "./double-tap.js";
import { Draft } from "./drafts.js";
import { plainEditors } from "./forms/sheet-editor.js";
import { loadKit } from "./games/kits.js";
import { device, tab } from "./memory.js";
import { Offers } from "./offers.js";
import { paced } from "./paced.js";
import { Receipts } from "./receipts/receipts.js";
import { redraw } from "./redraw.js";
import { followLinksOf } from "./story/links.js";
import { showPicturesOf } from "./story/pictures.js";
import { Threads } from "./story/threads.js";
import { Watch } from "./watch.js";
import { capitalised, explain, speak, t } from "./words.js";

const SHARED_PLAY = ["dice.roll", "turn.declare"];
const WORDED = ["saves/", "story/", "turns/", "notices/", "receipts/", "figures/", "../verify/"];

export class Table {
  connected = true;
  #token;
  #on;
  #socket;
  #followers = new Set();
  #watch = new Watch((watched) => this.say({ type: "watch", after: this.company.seq, ...watched }));
  #recent = new Map();
  #reword = paced(
    () => this.threads.chronicle.readAgain().then(() => this.changed()),
    () => this.connected,
  );

  /** `on` has `item(item)`, `notice(text)`, `stale()` (call `load` again) and `refused(error)`. */
  constructor({ api, token, me }, id, on) {
    Object.assign(this, { api, me, id });
    this.#token = token;
    this.#on = on;
    this.receipts = new Receipts(this);
  }

  /** Reads everything afresh, by the preferences of the moment. Unanswered commands are kept. */
  async load() {
    this.#followers.clear();
    const mayHide = this.me.kind === "operator" || this.me.role === "gm";
    this.hidesSecrets = mayHide && Boolean(tab.get("hideSecrets"));
    this.eyes = { language: device.get("language"), public: this.hidesSecrets };
    this.offers = new Offers(this.#watch, async (commands) =>
      this.plays ? this.api.post(campaignPath(this.id, "forms"), { commands }, this.eyes) : null,
    );
    // The company first, so that the chronicle's names are no older than its `names`.
    const company = await this.get(["company"]);
    const language = this.eyes.language ?? company.language;
    const threads = new Threads(this);
    const [game, kit] = await Promise.all([
      this.api.get(`/v1/games/${company.game}`, { language }),
      loadKit(company.game),
      threads.load(),
      speak(language, ...WORDED),
    ]);
    Object.assign(this, { game, kit: { ...plainEditors(game), ...kit } });
    await speak(language, ...WORDED, ...this.kit.folders);
    this.company = company;
    this.threads = threads;
    showPicturesOf(this);
    followLinksOf(this);
    this.#watch.clear();
    this.#listen({ ...this.eyes, after: threads.chronicle.openedAt });
  }

  /** A page that slept through a restore is not told of it by its socket, and still shows these. */
  dropLost(lost) {
    const { chronicle } = this.threads;
    if (lost.some(({ seq, hash }) => chronicle.find(seq)?.hash === hash)) this.#on.stale();
  }

  close() {
    this.connected = false;
    this.#socket?.close();
  }

  /** The operator has no seat, and plays as the campaign's first game master. */
  get actor() {
    if (this.me.kind !== "operator") return this.me.member;
    return this.members.find(({ role }) => role === "gm").id;
  }

  get members() {
    return Object.entries(this.company.members).map(([id, member]) => ({ ...member, id }));
  }

  get isGameMaster() {
    return this.company.members[this.actor]?.role === "gm";
  }

  get plays() {
    return this.#takesPart && !this.company.closed;
  }

  get #takesPart() {
    return this.isGameMaster || this.company.members[this.actor]?.role === "player";
  }

  /** Whether what is read here counts as read. With secrets hidden, whispers would be passed over. */
  get keepsPlace() {
    return ["member", "operator"].includes(this.me.kind) && !this.hidesSecrets;
  }

  /** The seat's key, which opens it on another device too. */
  get key() {
    return this.#token;
  }

  get movesSheets() {
    return this.plays && this.game.has_saves;
  }

  /** Whether to offer controls for a character or a pending item. The server has the last word. */
  actsFor({ player }) {
    const companion = this.company.away[player];
    return this.plays && (this.isGameMaster || [player, companion].includes(this.actor));
  }

  maySend(type) {
    const { who, allowed_when_closed } = this.command(type);
    if (this.company.closed && !allowed_when_closed) return false;
    return this.isGameMaster || (this.#takesPart && who !== "game_master");
  }

  command(type) {
    return this.game.commands.find((each) => each.type === type);
  }

  term(word) {
    const bare = word.split(".").pop();
    return capitalised(this.game.terms[word] ?? this.game.terms[bare] ?? bare.replaceAll("_", " "));
  }

  nameOf(character) {
    return this.company.characters.find(({ id }) => id === character)?.name ?? character;
  }

  /** A member's name, or the last that a former member had. */
  memberName(id) {
    return this.company.members[id]?.name ?? this.company.former_members[id];
  }

  /** What was typed while secrets were shown may be one, so it waits until they are shown again. */
  draft(...place) {
    return new Draft(this.#token, this.id, this.hidesSecrets, ...place);
  }

  /** Something that this seat keeps for as long as the tab is open. */
  tabMemory(name) {
    const key = [name, this.id, this.me.member].join(".");
    return { get: () => tab.get(key), set: (value) => tab.set(key, value) };
  }

  /** Shows an error that has no place of its own. */
  tell = (error) => this.#on.notice(explain(error));

  link(...parts) {
    return ["#", this.id, ...parts].join("/");
  }

  get(parts, query) {
    return this.api.get(campaignPath(this.id, ...parts), { ...this.eyes, ...query });
  }

  /** A character's view. It is fetched when it is opened, and the socket keeps it current. */
  sheet(id) {
    return this.#watch.get("characters", id, () => this.get(["characters", id]));
  }

  /** Tells the socket something that is no command. */
  say(message) {
    this.#socket?.say(message);
  }

  /** An entry's item, or its stub. */
  async item(seq) {
    const held = this.threads.chronicle.find(seq);
    return held ?? (await this.get(["chronicle"], { after: seq - 1, limit: 1 })).items[0];
  }

  preview(command) {
    const path = campaignPath(this.id, "previews");
    return this.api.post(path, { ...command, actor: this.actor }, this.eyes);
  }

  /**
   * The reply. The same command again, while unanswered or just after, is not played twice, unless
   * it `mayRepeat`.
   */
  send(given, { inScene = true, mayRepeat = false } = {}) {
    const command = inScene ? this.#staged(given) : given;
    const key = JSON.stringify(command);
    if (mayRepeat || !this.#recent.has(key)) {
      const reply = this.receipts.send({ ...command, actor: this.actor }, (sent) =>
        this.#socket.send(sent),
      );
      // Whoever rolls blind is told that the roll was made, and nothing of it.
      reply.then(({ events }) => events?.length === 0 && this.#on.notice(t("rolled_blind")));
      const rested = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
      Promise.all([reply, rested]).then(() => this.#recent.delete(key));
      this.#recent.set(key, reply);
      settle();
    }
    return this.#recent.get(key);
  }

  /** Calls `update` now, and after every change for as long as `element` is on the page. */
  follow(element, update) {
    this.#followers.add({ element, update, wasShown: false });
    update();
    return element;
  }

  /** As `follow`, for an async `update` that reads from the gateway: see `paced`. */
  followRemote(element, update) {
    return this.follow(
      element,
      paced(update, () => element.isConnected),
    );
  }

  /** Keeps one child of `container` for each of `select()`: see `redraw`. */
  each(container, select, draw) {
    return this.follow(container, () => redraw(container, select(), draw));
  }

  changed() {
    for (const follower of this.#followers) {
      if (follower.wasShown && !follower.element.isConnected) {
        this.#followers.delete(follower);
      } else {
        follower.update();
        follower.wasShown = true;
      }
    }
  }

  // Play goes to the scene in view. A sheet does not: made in a limited scene, it would be hidden.
  #staged(command) {
    const { type } = command;
    const { shared, can_be_secret, schema } = this.command(type);
    const isSheet = [this.kit.creation?.type, this.kit.editing?.type].includes(type);
    const isPlay = SHARED_PLAY.includes(type) || (!shared && can_be_secret && !isSheet);
    const scene = isPlay && schema.properties.scene?.["x-envelope"] && this.threads.stage?.id;
    return scene ? { scene, ...command } : command;
  }

  #listen(hello) {
    if (this.#socket) return this.#socket.change(hello);
    this.#socket = new CampaignSocket(
      this.id,
      { ...hello, token: this.#token, company: true, entries: true, threads: true },
      {
        ready: ({ me }) => {
          this.connected = true;
          this.#reseat(me);
          this.receipts.check();
          this.#watch.announce();
          this.threads.sendMarks();
        },
        away: () => {
          this.connected = false;
          this.changed();
        },
        item: (item, entry) => {
          this.receipts.arrived(item, entry);
          this.threads.add(item);
          this.#on.item(item);
        },
        company: (company) => this.#moveOn(company),
        watched: (changes) => this.#watch.take(changes),
        declined: () => this.#watch.refused(),
        threads: (threads) => this.threads.update(threads),
        me: (me) => this.#reseat(me),
        reset: this.#on.stale,
        refused: this.#on.refused,
      },
    );
  }

  #moveOn(company) {
    const [before, actor] = [this.company, this.actor];
    this.company = company;
    // Other things may now be done, as with another role.
    if (this.company.closed !== before.closed) return this.#on.stale();
    if (company.seq !== before.seq) this.#watch.moveOn();
    if (company.names !== before.names) this.#reword();
    if (this.actor !== actor) this.#on.notice(t("seat.changed", company.members[this.actor]));
    this.changed();
  }

  // Another role sees and may do other things. Another name disturbs nothing.
  #reseat(me) {
    const hasNewRole = me.role !== this.me.role;
    this.me = me;
    if (hasNewRole) this.#on.stale();
    else this.changed();
  }
}
