// What the command in a form would bring, as the gateway works it out.

import { fill, h } from "../../shared/dom.js";
import { explain, percent } from "../words.js";

const TYPING_PAUSE_MS = 120;

/**
 * `how` is `true`, or an async `(table, command) => elements` of a kit's own, or `"if_any"` where
 * the command may have no preview at all and its refusal is not worth showing.
 */
export function oddsPanel(table, how) {
  const node = h("output", { class: "odds" });
  const work =
    typeof how === "function" ? how : (_, command) => table.preview(command).then(drawOdds);
  let asked;
  let pause;

  const ask = async (question, command) => {
    if (node.closest("[hidden], dialog:not([open])")) return void (asked = undefined);
    const answer = await work(table, command).catch((error) => {
      return how !== "if_any" && h("p", { class: "aside" }, explain(error));
    });
    if (question === asked) fill(node, answer).removeAttribute("aria-busy");
  };

  /** With `null`, for a form that is not yet filled in, the last odds stay, dimmed. */
  const show = (stated) => {
    const { dice, note, ...command } = stated ?? {};
    const question = JSON.stringify([command, table.company.seq]);
    if (question === asked) return;
    clearTimeout(pause);
    if (stated) pause = setTimeout(() => ask(question, command), asked ? TYPING_PAUSE_MS : 0);
    asked = question;
    node.setAttribute("aria-busy", "true");
  };
  return { node, show };
}

export function drawOdds({ text, success, chances }) {
  const possible = chances.filter((chance) => chance.exact !== "0");
  const named = (chance) =>
    h("li", { "data-chance": chance.id }, `${chance.label} `, h("b", null, percent(chance)));
  return [
    h(
      "div",
      { class: "odds-headline" },
      success && h("strong", null, percent(success)),
      h("p", null, text),
    ),
    possible.length > 0 && [oddsBar(possible), h("ul", { class: "odds-key" }, possible.map(named))],
  ];
}

/** The chances that make up the whole come first. Any after them overlap those, and get no share. */
export function oddsBar(chances) {
  let sum = 0;
  const shares = chances.filter(({ percent }) => percent > 0 && (sum += percent) < 100.5);
  // Separate chances, such as each hero's on the road, make up no whole.
  if (shares.reduce((whole, { percent }) => whole + percent, 0) < 98) return null;
  const draw = ({ id, percent }) =>
    h("span", { "data-chance": id, style: { "flex-grow": percent } });
  return h("div", { class: "odds-bar", "aria-hidden": true }, shares.map(draw));
}
