// One page, kept current, and where it was mentioned.

import { fill, h } from "../../shared/dom.js";
import { plain } from "../ids.js";
import { redraw } from "../redraw.js";
import { thumbnail } from "../story/pictures.js";
import { richText } from "../story/rich-text.js";
import { turnTo } from "../story/scenes.js";
import { EVERYTHING } from "../story/threads.js";
import { button, linkButton, tryButton } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { section } from "../widgets/display.js";
import { moment, t } from "../words.js";
import { mayWrite, standing } from "./contents.js";
import { openSharing, openShowing } from "./sharing.js";

/** @import { Mention, Page, Words, Written } from "./types.js" */

/**
 * @param {any} table
 * @param {string} name
 * @returns {{ id: string } | undefined}
 */
export function characterNamed(table, name) {
  const tidy = (/** @type {string} */ text) => plain(text).trim().replace(/\s+/g, " ");
  return table.company.characters.find((/** @type {any} */ it) => tidy(it.name) === tidy(name));
}

/**
 * @param {any} table
 * @param {string} id
 */
export async function pageScreen(table, id) {
  const [sheet, mentions] = [h("div"), h("div")];
  let shownAt = -1;
  const update = async () => {
    const seq = table.threads.journalSeq;
    if (seq === shownAt) return;
    /** @type {Page | null} */
    const page = await table.get(["journal", id]).catch((/** @type {any} */ error) => {
      if (!["not_found", "invalid"].includes(error.code)) throw error;
      return null;
    });
    shownAt = seq;
    // A new mention leaves the page as it is, with any spoiler that was opened.
    redraw(sheet, [page && { ...page, mentions: [] }], (/** @type {Page | null} */ each) =>
      each ? drawPage(table, each) : h("p", { class: "aside" }, t("journal.gone")),
    );
    redraw(mentions, page?.mentions.length ? [page] : [], (/** @type {Page} */ each) =>
      drawMentions(table, each),
    );
  };
  await update();
  const back = linkButton(t("screen.journal"), table.link("journal"), {
    icon: "left",
    kind: "quiet",
  });
  return table.followRemote(
    h("div", { class: "stack" }, h("p", null, back), sheet, mentions),
    update,
  );
}

/**
 * @param {any} table
 * @param {Page} page
 */
function drawPage(table, page) {
  const character = characterNamed(table, page.title);
  const mayShow = table.plays && !page.removed;
  /** @type {(id: string, name: string) => Element} */
  const showPicture = (id, name) =>
    mayShow &&
    button(t("journal.show_picture"), () => openShowing(table, page, id), {
      kind: "quiet",
      name: `${t("journal.show_picture")}: ${name}`,
    });
  return h(
    "article",
    { class: "card stack journal-page" },
    h("header", null, h("h2", null, page.title), standing(table, page)),
    page.removed && h("p", { class: "aside" }, t("journal.is_removed")),
    h(
      "div",
      { class: "row" },
      page.removed ? null : tools(table, page),
      mayShow && button(t("journal.show_page"), () => openShowing(table, page), { icon: "screen" }),
      character &&
        linkButton(t("journal.sheet"), table.link("sheet", character.id), { icon: "sheet" }),
    ),
    drawWords(table, page, page),
    drawPictures(page, showPicture),
    drawSecrets(table, page),
    h(
      "footer",
      { class: "row" },
      h("span", { class: "aside grow" }, signature(table, page)),
      button(t("journal.wordings"), () => openWordings(table, page).catch(table.tell), {
        kind: "quiet",
      }),
      page.may_share && upkeep(table, page),
    ),
  );
}

/**
 * @param {any} table
 * @param {Page} page
 */
function tools(table, page) {
  const { id, kind, done } = page;
  const edits = page.may_edit && mayWrite(table);
  const mark = () => table.send({ type: "journal.mark", page: id, done: !done });
  return [
    edits && linkButton(t("journal.edit"), table.link("journal", id, "edit"), { icon: "quill" }),
    edits && kind === "quest" && tryButton(t(done ? "journal.reopen" : "journal.finish"), mark),
    page.may_share &&
      button(t("journal.share"), () => openSharing(table, page), { icon: "company" }),
  ];
}

/**
 * Removing comes first, so that no page is erased by one slip.
 *
 * @param {any} table
 * @param {Page} page
 */
function upkeep(table, { id, title, wording, removed }) {
  const send = (/** @type {string} */ type) => () => table.send({ type, page: id });
  if (!removed) return tryButton(t("journal.remove"), send("journal.remove"), { kind: "quiet" });
  const confirm = () => {
    const erase = async () => {
      const reply = await table.send({ type: "campaign.erase_text", seq: wording });
      if (reply.error) return reply;
      dialog.close();
      location.hash = table.link("journal");
    };
    const dialog = openDialog(
      { title },
      h("p", null, t("journal.erase_explained")),
      tryButton(t("journal.erase"), erase, { kind: "primary" }),
    );
  };
  return [
    mayWrite(table) && tryButton(t("journal.bring_back"), send("journal.write")),
    button(t("journal.erase"), confirm, { kind: "quiet" }),
  ];
}

/**
 * A link that leads nowhere is plain text, unless the reader writes this page.
 *
 * @param {any} table
 * @param {Page} page
 * @param {Words} words
 */
function drawWords(table, page, { note, rich }) {
  const drawn = rich ? richText(rich) : h("p", { class: "story" }, note);
  for (const link of drawn.querySelectorAll("[data-link]")) {
    const name = link.dataset.link;
    if (Object.hasOwn(page.links, name)) link.href = table.link("journal", page.links[name]);
    else if (characterNamed(table, name)) continue;
    else if (page.may_edit) link.classList.add("unwritten");
    else link.replaceWith(link.textContent);
  }
  for (const line of drawn.querySelectorAll("li > p:first-child")) drawTask(line);
  return note ? drawn : null;
}

/** @param {any} line If it begins with `[ ]` or `[x]`, that becomes a box. */
function drawTask(line) {
  const found = /^\[([ x])\] /i.exec(line.firstChild?.data ?? "");
  if (!found) return;
  line.firstChild.replaceData(0, 3, found[1] === " " ? "☐" : "☑");
  line.parentElement.classList.add("task");
}

/**
 * @param {Page} page
 * @param {(id: string, name: string) => unknown} [caption]
 */
function drawPictures({ pictures, descriptions }, caption) {
  const figures = pictures.map((id, index) => {
    const name = t("picture.numbered", { number: index + 1 });
    return h("figure", null, thumbnail(id, name, descriptions[id]), caption?.(id, name));
  });
  return figures.length > 0 && h("div", { class: "pictures" }, figures);
}

/**
 * @param {any} table
 * @param {Page} page
 */
function drawSecrets(table, page) {
  const words = page.secrets && drawWords(table, page, page.secrets);
  const heading = h("h3", { class: "rubric" }, t("journal.secrets"));
  return words && h("section", { class: "stack journal-secrets" }, heading, words);
}

/**
 * @param {any} table
 * @param {{ at: string, by: string }} written
 */
function signature(table, { at, by }) {
  return `${table.memberName(by)} · ${moment(at)}`;
}

/**
 * @param {any} table
 * @param {Page} page
 */
function drawMentions(table, page) {
  const list = h("ol", { class: "mentions" });
  let last = 0;
  /** @param {Mention} mention */
  const draw = (mention) => {
    const { seq, text, page: id, title } = mention;
    const onclick = id ? null : () => turnTo(table, EVERYTHING, { at: seq });
    const href = id ? table.link("journal", id) : table.link("chronicle");
    const place = h("a", { href, onclick }, title ?? signature(table, mention));
    last = seq;
    return h("li", null, place, h("p", null, text || t("journal.was_shown")));
  };
  /** @param {Page} found */
  const add = (found) => {
    list.append(...found.mentions.map(draw));
    earlier.hidden = !found.more_mentions;
  };
  const readOn = () => table.get(["journal", page.id], { before: last }).then(add);
  const earlier = tryButton(t("journal.more"), readOn, { kind: "quiet" });
  add(page);
  return section(t("journal.mentions"), list, earlier);
}

/**
 * @param {any} table
 * @param {Page} page
 */
async function openWordings(table, page) {
  /** @type {{ wordings: (Written & { secret: boolean })[] }} */
  const { wordings } = await table.get(["journal", page.id, "wordings"]);
  /** @param {Written & { secret: boolean }} wording */
  const draw = (wording) => {
    const { seq, secret } = wording;
    const words = h("div", { class: "stack" });
    const restore = async () => {
      const type = secret ? "journal.annotate" : "journal.write";
      const reply = await table.send({ type, page: page.id, restore: seq });
      return reply.error ? reply : dialog.close();
    };
    const isOld = seq !== page.wording && seq !== page.secrets?.wording;
    const mayRestore = isOld && page.may_edit && mayWrite(table);
    /** @param {Page} then */
    const show = (then) =>
      fill(
        words,
        !secret && h("h4", null, then.title),
        drawWords(table, then, (secret && then.secrets) || then),
        !secret && drawPictures(then),
        mayRestore &&
          page.shared &&
          !secret &&
          h("p", { class: "aside" }, t("journal.read_at_once")),
        mayRestore && tryButton(t("journal.restore"), restore),
      );
    const ontoggle = () => table.get(["journal", page.id], { wording: seq }).then(show, table.tell);
    const label = [signature(table, wording), secret && ` · ${t("journal.secrets")}`];
    return h("li", null, h("details", { ontoggle }, h("summary", null, label), words));
  };
  const dialog = openDialog(
    { title: t("journal.wordings") },
    h("ol", { class: "journal-wordings" }, wordings.map(draw)),
  );
}
