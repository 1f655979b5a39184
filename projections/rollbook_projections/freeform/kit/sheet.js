// A sheet in play: a tap moves a counter or makes a roll.

import { fill, h } from "../../../shared/dom.js";
import { openForm } from "../../forms/command-form.js";
import { redraw } from "../../redraw.js";
import { formButton } from "../../widgets/actions.js";
import { button, iconButton, linkButton, tryButton } from "../../widgets/buttons.js";
import { panel } from "../../widgets/display.js";
import { t } from "../../words.js";
import { counterControl, signed } from "./counters.js";

/** @typedef {{ label: string, value?: string, action?: { command: object } }} Row */
/** @typedef {{ id: string, title: string, rows: Row[] }} Panel */
/** @typedef {ReturnType<typeof nextRoll>} NextRoll */

/**
 * @param {any} table
 * @param {string} character
 */
export function sheetTools(table, character) {
  /** @type {(verb: string, looks: object) => any} */
  const tool = (verb, looks) => formButton(table, { type: `freeform.${verb}`, character }, looks);
  return [
    linkButton(t("sheet.edit"), table.link("edit", character), { icon: "quill" }),
    tool("roll", { icon: "die", label: t("roll.formula") }),
    tool("initiative", { icon: "swords" }),
    tool("lay_condition", { icon: "drop" }),
    tool("withdraw_edit", { icon: "undo" }),
  ];
}

/**
 * @param {any} table
 * @param {string} character
 */
export function playSheet(table, character) {
  const [counters, panels] = ["counters", "panels"].map((name) => h("div", { class: name }));
  const next = nextRoll();
  const adjust = { type: "freeform.adjust", character };
  /** @param {Panel} shown */
  const draw = (shown) => {
    const [kind, id] = shown.id.split(":");
    if (kind === "section") return tiles(table, shown, next);
    return kind === "list" ? list(table, character, id, shown) : panel(shown);
  };
  const node = h("div", { class: "play" }, counters, next.node, panels);
  return table.followRemote(node, async () => {
    const sheet = await table.sheet(character).catch(() => null);
    if (!sheet) return;
    next.fit(sheet);
    redraw(counters, sheet.display.scores, (/** @type {any} */ { id, label, value, max }) =>
      counterControl(table, { id, name: label, current: value, max }, adjust),
    );
    redraw(panels, sheet.display.panels, draw);
  });
}

/** Advantage and a modifier hold for one roll. Rolling in the open holds until it is turned off. */
function nextRoll() {
  /** @type {{ edge?: string, modifier?: number, openly?: boolean }} */
  let terms = {};
  const total = h("output", { "aria-label": t("roll.modifier") });
  /** @type {(label: string, field: "edge" | "openly", value: unknown) => [HTMLElement, () => void]} */
  const toggle = (label, field, value) => {
    const isOn = () => terms[field] === value;
    const control = button(label, () => set({ [field]: isOn() ? undefined : value }));
    return [control, () => control.setAttribute("aria-pressed", String(isOn()))];
  };
  const toggles = [
    toggle(t("roll.advantage"), "edge", "advantage"),
    toggle(t("roll.disadvantage"), "edge", "disadvantage"),
    toggle(t("roll.openly"), "openly", true),
  ];
  /** @param {object} changes */
  const set = (changes) => {
    terms = { ...terms, ...changes };
    for (const [, show] of toggles) show();
    fill(total, signed(terms.modifier ?? 0));
  };
  /** @param {number} by */
  const add = (by) => () => set({ modifier: (terms.modifier ?? 0) + by || undefined });
  const [advantage, disadvantage, openly] = toggles.map(([control]) => control);
  const node = h(
    "div",
    { class: "next-roll", role: "group", "aria-label": t("roll.next") },
    advantage,
    disadvantage,
    h(
      "span",
      { class: "modifier" },
      iconButton("minus", t("counter.less", { name: t("roll.modifier") }), add(-1)),
      total,
      iconButton("plus", t("counter.more", { name: t("roll.modifier") }), add(1)),
    ),
    openly,
  );
  const spend = () => set({ edge: undefined, modifier: undefined });
  spend();
  return {
    node,
    spend,
    /** @returns {object} */
    read: () => Object.fromEntries(Object.entries(terms).filter(([, value]) => value)),
    /** @param {{ hidden: boolean, rolls: object }} sheet */
    fit({ hidden, rolls }) {
      openly.classList.toggle("unused", !hidden);
      node.classList.toggle("unused", Object.keys(rolls).length === 0);
    },
  };
}

/**
 * @param {any} table
 * @param {Panel} shown
 * @param {NextRoll} next
 */
function tiles(table, { title, rows }, next) {
  /** @param {Row} row */
  const draw = ({ label, value, action }) => {
    // A long formula breaks between its terms, and not inside `1d6`.
    const terms = (value ?? "").split(/(?=[-+])/).map((term) => [h("wbr"), term]);
    const face = [h("b", null, label), " ", h("small", null, terms.flat())];
    if (!action) return h("li", { class: "tile" }, h("span", { class: "plain" }, face));
    const result = h("output");
    const roll = async () => {
      const reply = await table.send({ ...action.command, ...next.read() });
      if (!reply.error) next.spend();
      fill(result, reply.events?.find((/** @type {any} */ each) => each.dice)?.total);
      return reply;
    };
    const weigh = () =>
      openForm(table, action.command, { title: label, values: next.read(), done: next.spend });
    return h(
      "li",
      { class: "tile" },
      tryButton(face, roll, { key: label }),
      result,
      iconButton("chart", t("roll.odds", { label }), weigh),
    );
  };
  return h(
    "section",
    { class: "panel wide" },
    h("h3", { class: "rubric" }, title),
    h("ul", { class: "tiles" }, rows.map(draw)),
  );
}

/**
 * @param {any} table
 * @param {string} character
 * @param {string} id
 * @param {Panel} shown
 */
function list(table, character, id, { title, rows }) {
  const items = rows.map(({ label }) => label);
  /** @param {string[]} wanted */
  const save = async (wanted) => {
    const { lists } = await table.sheet(character);
    const edit = { lists: { ...lists, [id]: wanted }, was: { lists: { ...lists, [id]: items } } };
    const { error } = await table.send({ type: "freeform.edit_sheet", character, ...edit });
    if (error) table.tell(error);
  };
  /** @type {(item: string, at: number) => HTMLElement} */
  const draw = (item, at) =>
    h(
      "li",
      { class: "sheet-row" },
      h("span", { class: "row-label" }, item),
      iconButton("close", t("list.remove", { item }), () =>
        save(items.filter((_, other) => other !== at)),
      ),
    );
  const label = t("form.add_to", { label: title });
  const input = h("input", { type: "text", "aria-label": label, placeholder: t("form.add") });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) save([...items, input.value.trim()]);
  };
  return h(
    "section",
    { class: "panel items" },
    h("h3", { class: "rubric" }, title),
    h("ul", null, items.map(draw)),
    h("form", { onsubmit }, input),
  );
}
