// A visit to one campaign. It has three panes: the company, a screen and the chronicle. The address
// says which of them comes first, and the width of the window how many are shown beside it.

import { fill, h } from "../../shared/dom.js";
import { device, rememberSeat } from "../memory.js";
import { SeatPush } from "../notices/push.js";
import { drawScreen, firstPath } from "../screens/index.js";
import { stageNotice } from "../story/scenes.js";
import { Table } from "../table.js";
import { awayNotice } from "../turns/away.js";
import { closedNotice } from "../turns/screen.js";
import { t } from "../words.js";
import { chroniclePane } from "./chronicle-pane.js";
import { companyPane } from "./company-pane.js";
import { masthead } from "./masthead.js";
import { navigation } from "./navigation.js";
import { latestNews } from "./news.js";
import { notices } from "./notice.js";
import { pendingTray } from "./pending-tray.js";

const PANES = ["company", "chronicle"];
const PHONE = matchMedia("(max-width: 720px)");

export class Sitting {
  #token;
  #reload;
  #parts = null;
  #here = null;
  /** The screen that was opened last. It stays while another pane comes first. */
  #path = null;
  #screens = new Map();
  #halfFilled = new WeakSet();
  #notices = notices();

  constructor(visitor, campaign, { reload, refused }) {
    const item = (told) => this.#parts?.news.show(told);
    const notice = this.#notices.show;
    this.table = new Table(visitor, campaign, { item, notice, stale: reload, refused });
    this.#token = visitor.token;
    this.#reload = reload;
  }

  async show(path) {
    const isFirst = !this.#parts;
    if (isFirst) await this.#mount();
    const shown = path[0] ? path : this.#landing(isFirst);
    const pane = PANES.includes(shown[0]) ? shown[0] : "page";
    const href = this.table.link(...shown);
    history.replaceState(null, "", href);
    if (pane === "page") await this.#turnTo(shown);
    else if (isFirst) await this.#turnTo(this.#path ?? firstPath(this.table));
    if (path[0]) device.set(this.#preference, pane === "chronicle");
    this.#here = href;
    const { root } = this.#parts;
    root.dataset.pane = pane;
    this.#peek(false);
    if (!isFirst) root.querySelector(`.pane.${pane}`).focus();
  }

  /** Whoever left off in the chronicle comes back to it. So does a phone that has missed something. */
  #landing(isFirst) {
    const hasMissed = PHONE.matches && this.table.threads.hasMissed;
    const readsFirst = isFirst && (hasMissed || device.get(this.#preference));
    return readsFirst ? ["chronicle"] : firstPath(this.table);
  }

  get #preference() {
    return `chronicleFirst.${this.table.id}`;
  }

  /** Takes everything off the page at once: it may be a secret that is about to be hidden. */
  clear() {
    this.#parts = null;
    this.#screens.clear();
    fill(document.body);
  }

  close() {
    this.table.close();
    delete document.documentElement.dataset.game;
  }

  async #mount() {
    const { table } = this;
    await table.load();
    const { name, game } = table.company;
    const label = table.me.campaign && [name, table.me.name].filter(Boolean).join(" · ");
    rememberSeat({ token: this.#token, campaign: table.me.campaign, member: table.me.member, label });
    document.documentElement.dataset.game = game;

    const isHere = (href) => `${this.#here}/`.startsWith(`${href}/`);
    const stage = h("div", { class: "stage" });
    const above = [closedNotice, awayNotice, stageNotice].map((part) => part(table));
    const page = h("main", { class: "pane page", tabindex: -1 }, above, stage);
    const root = h("div", { class: "sitting" });
    const news = latestNews(table, {
      peek: (isOpen) => this.#peek(isOpen),
      isPeeking: () => root.classList.contains("peeking"),
    });
    const skip = () => root.querySelector(`.pane.${root.dataset.pane}`).focus();
    fill(
      root,
      h("button", { class: "button skip", onclick: skip }, t("skip")),
      masthead(table, this.#reload, this.#notices.node),
      navigation(table, isHere),
      companyPane(table, isHere),
      pendingTray(table),
      page,
      news.node,
      chroniclePane(table),
    );
    this.#parts = { root, page, stage, news };
    fill(document.body, root);
    new SeatPush(table).renew().catch(table.tell);
  }

  /** On a phone, the chronicle can be drawn up over the foot of another pane. */
  #peek(isOpen) {
    const { root } = this.#parts;
    root.classList.toggle("peeking", isOpen && PHONE.matches && root.dataset.pane !== "chronicle");
    this.table.changed();
  }

  // A screen with a half-filled form is only hidden, so that a look at another loses nothing.
  async #turnTo(path) {
    const { stage, page } = this.#parts;
    const href = this.table.link(...path);
    const screen = this.#screens.get(href) ?? (await this.#draw(path));
    this.#screens.set(href, screen);
    this.#path = path;
    for (const [key, each] of this.#screens) {
      each.hidden = each !== screen;
      if (each.hidden && !this.#halfFilled.has(each)) {
        each.remove();
        this.#screens.delete(key);
      }
    }
    if (!screen.isConnected) stage.append(screen);
    page.scrollTop = 0;
  }

  async #draw(path) {
    const screen = h(
      "div",
      {
        class: "screen stack",
        oninput: ({ target }) => target.form && this.#halfFilled.add(screen),
        onaccepted: () => this.#halfFilled.delete(screen),
      },
      await drawScreen(this.table, path),
    );
    return screen;
  }
}
