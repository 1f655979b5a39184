// The latest thing that happened, in a line of its own, whenever it is out of the reader's sight.

import { fill, h } from "../../shared/dom.js";
import { plainLines } from "../story/plain-lines.js";
import { turnTo } from "../story/scenes.js";
import { icon } from "../widgets/icons.js";
import { t } from "../words.js";

/**
 * Where the chronicle is out of sight, a tap draws it up over the foot of the screen. Where it is
 * in sight, the line holds only one's own roll or post that went to another part of it.
 */
export function latestNews(table, { peek, isPeeking }) {
  let latest = null;
  let isAstray = false;
  const words = h("span", { class: "gist", role: "status" });
  const onclick = () => {
    if (isAstray) turnTo(table, table.threads.holding(latest).key, { at: latest.seq });
    peek(isAstray || !isPeeking());
  };
  const node = h("button", { class: "news", onclick }, icon("book"), words, icon("down"));
  const update = () => {
    isAstray &&= Boolean(latest) && !table.threads.chronicle.find(latest.seq);
    const isOpen = isPeeking() && !isAstray;
    const gist = latest ? gistOf(latest) : t("news.missed");
    const text = isOpen ? t("news.close") : gist;
    if (words.textContent !== text) fill(words, text);
    node.hidden = !latest && !isOpen && !table.threads.hasMissed;
    node.classList.toggle("astray", isAstray);
    node.setAttribute("aria-expanded", isOpen);
  };
  const show = (item) => {
    if (item.lines && gistOf(item)) [latest, isAstray] = [item, isOwn(table, item)];
    else if (item.amends?.some(({ seq }) => seq === latest?.seq)) latest = null;
    update();
  };
  return { node: table.follow(node, update), show };
}

/** Whether this seat has just rolled or posted it. */
export function isOwn(table, { type, actor, automatic, note, lines }) {
  const isPlayed = note || lines.some(({ roll }) => roll);
  return actor === table.actor && !automatic && type !== "story.amend" && Boolean(isPlayed);
}

// A post's words may hold a spoiler, or be meant for no eyes over the shoulder.
function gistOf(item) {
  const { type, secret, speaker, actor_name } = item;
  const sentences = () => plainLines(item).map(({ text }) => text);
  if (type !== "story.post") return sentences().join(" ");
  return t(secret ? "news.secret" : "news.posted", { name: (!item.events[0].page && speaker) || actor_name });
}
