// In whose name a post speaks: its author's, one of their characters', or a stranger's.

import { h } from "../../shared/dom.js";
import { menu } from "../forms/choices.js";
import { t } from "../words.js";

const STRANGER = "*";

/**
 * @param {any} table
 * @param {{ voice?: string, stranger?: string }} kept What the draft holds.
 */
export function voices(table, kept) {
  const choice = menu({
    schema: {},
    value: kept.voice,
    label: t("voice.title"),
    blank: t("voice.myself"),
  });
  const label = t("voice.stranger_name");
  const stranger = h("input", { type: "text", "aria-label": label, placeholder: `${label}…` });
  stranger.value = kept.stranger ?? "";

  const fit = () => {
    stranger.required = choice.read() === STRANGER;
    stranger.hidden = !stranger.required;
  };
  choice.node.addEventListener("input", fit);
  table.follow(choice.node, () => {
    /** @type {{ id: string, name: string }[]} */
    const own = table.company.characters.filter(
      (/** @type {{ hidden: boolean }} */ each) => table.actsFor(each) && !each.hidden,
    );
    choice.offer([
      ...own.map(({ id, name }) => ({ value: id, label: t("voice.as", { name }) })),
      { value: STRANGER, label: t("voice.stranger") },
    ]);
    fit();
  });
  return {
    menu: choice.node,
    stranger,
    forDraft: () => ({ voice: choice.read(), stranger: stranger.value }),
    forPost: () =>
      choice.read() === STRANGER
        ? { speaker: stranger.value.trim() }
        : { character: choice.read() },
  };
}
