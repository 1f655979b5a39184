// One item of the chronicle.

import { drawDice } from "../../shared/dice.js";
import { h } from "../../shared/dom.js";
import { marked } from "../story/marks.js";
import { drawPost } from "../story/post.js";
import { listed, moment, t } from "../words.js";

/** With `past`, its time is a link there. */
export function drawEntry(item, tools, past) {
  const { seq, type, secret, blind, actor_name, at, dice } = item;
  const undone = Boolean(item.undone_by);
  const tag = (kind) => h("span", { class: ["tag", kind] }, t(`chronicle.${kind}`));
  const time = h("time", { datetime: at }, moment(at));
  const article = h(
    "article",
    {
      class: ["entry", secret && "is-secret", undone && "is-undone"],
      "data-seq": seq,
      "data-type": type,
      "data-actor": item.actor,
    },
    entryBody(item),
    h(
      "footer",
      null,
      h("span", { class: "author" }, actor_name),
      past ? h("a", { href: past, tabindex: -1, title: t("history.look_back") }, time) : time,
      secret && tag("secret"),
      blind && tag("blind"),
      secret && h("span", { class: "audience" }, audienceOf(item)),
      undone && tag("undone"),
      item.automatic && tag("automatic"),
      dice === "table" && tag("table_dice"),
      h("span", { class: "tools" }, tools),
    ),
  );
  return item.matches ? marked(article, item.matches) : article;
}

function audienceOf({ to }) {
  if (!to.length) return t("composer.game_masters");
  return t("chronicle.to", { names: listed(to.map(({ name }) => name)) });
}

function entryBody(item) {
  const { type, lines, note, revealed } = item;
  if (type === "story.post") return [drawPost(item), lines.filter(({ roll }) => roll).map(drawLine)];
  return [
    // An amendment's words are shown in its post.
    note && type !== "story.amend" && h("p", { class: "story" }, note),
    lines.map(drawLine),
    revealed && drawRevealed(revealed),
  ];
}

// The entry itself may lie far back, where nobody is reading.
function drawRevealed(item) {
  return h(
    "blockquote",
    { class: ["revealed", item.undone_by && "is-undone"] },
    entryBody(item),
    h(
      "footer",
      null,
      h("span", { class: "author" }, item.actor_name),
      item.undone_by && h("span", { class: "tag undone" }, t("chronicle.undone")),
    ),
  );
}

function drawLine({ type, text, roll }) {
  return h(
    "div",
    { class: "line", "data-event": type },
    roll && drawRoll(roll),
    h("p", null, text),
  );
}

// The sentence below it says all the same, so a screen reader is spared the picture.
function drawRoll({ who, what, dice, total, target, passed, verdict }) {
  return h(
    "div",
    { class: "roll", "data-passed": String(passed), "aria-hidden": true },
    h("div", { class: "roll-name" }, h("b", null, who), h("span", null, what)),
    drawDice(dice),
    h(
      "div",
      { class: "roll-result" },
      total !== undefined &&
        h("span", null, h("strong", null, total), target !== undefined && ` / ${target}`),
      verdict && h("em", null, verdict),
    ),
  );
}
