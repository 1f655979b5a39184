// Every command that this visitor may send, each with its form.

import { h } from "../../shared/dom.js";
import { openForm } from "../forms/command-form.js";
import { descriptionOf } from "../forms/schema.js";
import { plain } from "../ids.js";
import { redraw } from "../redraw.js";
import { language, t } from "../words.js";

export function commandsScreen(table) {
  const commands = table.game.commands
    .filter(({ type, who }) => who !== "anyone" && table.maySend(type))
    .filter(({ type }) => !type.startsWith("journal.")) // The journal has its own controls.
    .sort((one, other) => one.title.localeCompare(other.title, language()));
  const found = h("div", { class: "stack" });
  const search = h("input", {
    type: "search",
    "aria-label": t("commands.search"),
    placeholder: `${t("commands.search")}…`,
  });

  const show = () => {
    const words = plain(search.value).split(/\s+/);
    const matches = commands.filter(({ type, title, description }) =>
      words.every((word) => plain(`${type} ${title} ${description}`).includes(word)),
    );
    const groups = [
      {
        title: table.game.title,
        types: matches.filter(({ shared }) => !shared).map(({ type }) => type),
      },
      {
        title: t("commands.shared"),
        types: matches.filter(({ shared }) => shared).map(({ type }) => type),
      },
    ].filter(({ types }) => types.length);
    redraw(found, groups.length ? groups : [null], (group) =>
      group
        ? drawGroup(table, group)
        : h("p", { class: "aside", role: "status" }, t("commands.none")),
    );
  };
  search.addEventListener("input", show);
  show();
  return [h("h2", null, t("commands.title")), search, found];
}

function drawGroup(table, { title, types }) {
  const draw = (type) => {
    const command = table.command(type);
    return h(
      "button",
      { class: "index-card", onclick: () => openForm(table, { type }) },
      h("b", null, command.title),
      " ",
      h("span", { class: "aside" }, descriptionOf(command)),
    );
  };
  return h(
    "section",
    { class: "stack" },
    h("h3", { class: "rubric" }, title),
    h("div", { class: "index" }, types.map(draw)),
  );
}
