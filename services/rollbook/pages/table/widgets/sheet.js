// A character's sheet, as a list of parts that can each be redrawn alone.

import { h } from "../../shared/dom.js";
import { openForm } from "../forms/command-form.js";
import { redraw } from "../redraw.js";
import { openPortrait } from "../story/portrait.js";
import { t } from "../words.js";
import { button, linkButton } from "./buttons.js";
import { badges, panel, scores, seal } from "./display.js";

/** `{ node, show(sheet) }`. A sheet from the past is not `playable`. */
export function sheetView(table, { playable }) {
  const [head, tools, panels] = ["sheet-head", "row sheet-tools", "panels"].map((name) =>
    h("div", { class: name }),
  );
  const node = h("article", { class: "card sheet" }, head, tools, panels);

  const show = (sheet) => {
    const { id, name, player, display } = sheet;
    const acts = playable && table.actsFor(sheet);
    const byline = [display.subtitle, table.company.members[player]?.name]
      .filter(Boolean)
      .join(" · ");
    const open =
      acts && (({ command, label }, title) => openForm(table, command, { title, submit: label }));
    const portrait = table.company.characters.find((each) => each.id === id)?.portrait;
    const who = { id, name, portrait };
    redraw(head, [{ ...who, byline, scores: display.scores, badges: display.badges }], drawHead);
    // A sheet can still be taken along from a campaign that is closed.
    const isOwn = playable && (table.isGameMaster || (player && player === table.actor));
    redraw(tools, acts || isOwn ? [{ ...who, acts }] : [], () =>
      h(
        "div",
        { class: "row" },
        acts && table.kit.sheetTools(table, id),
        acts && button(t("portrait.title"), () => openPortrait(table, who), { icon: "picture" }),
        table.game.has_saves &&
          linkButton(t("saves.take_along"), table.link("saves", id), { icon: "download" }),
      ),
    );
    const { playSheet } = table.kit;
    if (acts && playSheet) return redraw(panels, [id], () => playSheet(table, id));
    redraw(
      panels,
      display.panels.map((each) => ({ ...each, acts })),
      (each) => (table.kit.panels[each.id] ?? panel)(each, { open, table, sheet: acts && sheet }),
    );
  };
  return { node, show };
}

function drawHead(head) {
  return h(
    "header",
    null,
    seal(head),
    h(
      "div",
      { class: "who" },
      h("h2", null, head.name),
      h("p", { class: "aside" }, head.byline),
      badges(head.badges),
    ),
    scores(head.scores),
  );
}
