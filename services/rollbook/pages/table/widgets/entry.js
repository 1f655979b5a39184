// One item of the chronicle.

import { drawDice } from "../../shared/dice.js";
import { h } from "../../shared/dom.js";
import { moment, t } from "../words.js";

export function drawEntry(item, tools) {
  const { seq, type, secret, undone, actor_name, at, dice } = item;
  const tag = (kind) => h("span", { class: ["tag", kind] }, t(`chronicle.${kind}`));
  return h(
    "article",
    {
      class: ["entry", secret && "is-secret", undone && "is-undone"],
      "data-seq": seq,
      "data-type": type,
    },
    entryBody(item),
    h(
      "footer",
      null,
      h("span", { class: "author" }, actor_name),
      h("time", { datetime: at }, moment(at)),
      secret && tag("secret"),
      undone && tag("undone"),
      dice === "table" && tag("table_dice"),
      h("span", { class: "tools" }, tools),
    ),
  );
}

export function entryBody({ type, lines, note }) {
  if (type === "story.post") {
    return note
      ? h("p", { class: "story" }, note)
      : h("p", { class: "aside" }, t("chronicle.erased"));
  }
  return [note && h("p", { class: "story" }, note), lines.map(drawLine)];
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
