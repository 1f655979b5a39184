// The sections and rows of a sheet, each with its number in sight and the rest folded away.

import { fill, h } from "../../../shared/dom.js";
import { menu } from "../../forms/choices.js";
import { announce, stepper, text } from "../../forms/inputs.js";
import { button, iconButton } from "../../widgets/buttons.js";
import { t } from "../../words.js";
import { lines } from "./forms.js";
import { idsOf } from "./sheet-rows.js";

/** @import { Outcome, Row, Section } from "./sheet-rows.js" */

/** @type {Row["kind"][]} */
const KINDS = ["stat", "counter", "roll", "list"];

/**
 * A control that writes what is typed into `held[key]`.
 *
 * @param {(spec: any) => { node: HTMLElement, read: () => unknown }} make
 * @param {any} held
 * @param {string} key
 * @param {string} label
 * @param {object} [more]
 */
function bound(make, held, key, label, more) {
  const { node, read } = make({ schema: { type: "integer" }, label, value: held[key], ...more });
  node.dataset.field = key;
  node.addEventListener("input", () => {
    held[key] = read();
  });
  return node;
}

/**
 * Changes `sections` in place.
 *
 * @param {Section[]} sections
 * @param {boolean} withValues Whether to ask where each counter starts.
 */
export function rowEditor(sections, withValues) {
  const node = h("div", { class: "whole row-editor" });
  /** @type {Map<Row, HTMLElement>} */
  const drawn = new Map();
  /** @type {Set<Row>} */
  const unfolded = new Set();

  /** @type {(work: () => unknown, focus?: Row) => () => void} */
  const change = (work, focus) => () => {
    work();
    draw();
    announce(node);
    if (focus) drawn.get(focus)?.querySelector("input")?.focus();
  };

  /** @param {Row} row */
  const value = (row) => {
    const name = row.name ?? "";
    if (row.kind === "stat") return bound(stepper, row, "stat", name, { placeholder: 0 });
    if (row.kind === "list") return bound(lines, row, "items", name, { rows: 3 });
    if (row.kind === "roll") return bound(text, row, "formula", name, { required: Boolean(name) });
    const isOpenEnded = withValues && row.max === undefined && row.current !== undefined;
    return isOpenEnded
      ? bound(stepper, row, "current", name)
      : bound(stepper, row, "max", t("editor.most", { name }));
  };

  /** @type {(row: Row, outcome: Outcome) => HTMLElement} */
  const drawOutcome = (row, outcome) => {
    const results = [true, false].map((each) => ({ value: each, label: t(`editor.${each}`) }));
    const drop = () => row.outcomes?.splice(row.outcomes.indexOf(outcome), 1);
    return h(
      "div",
      { class: "fields outcome" },
      bound(total, outcome, "from", t("editor.from")),
      bound(text, outcome, "name", t("editor.outcome")),
      bound((spec) => menu(spec, results), outcome, "success", t("editor.counts_as")),
      iconButton("close", t("list.remove", { item: t("editor.outcome") }), change(drop)),
    );
  };

  /** @type {(rows: Row[], row: Row) => HTMLElement} */
  const drawRow = (rows, row) => {
    const at = rows.indexOf(row);
    const shown = value(row);
    const rest = [
      bound(text, row, "name", t("form.key")),
      row.kind === "counter" && [
        withValues && bound(stepper, row, "current", t("editor.start")),
        bound(stepper, row, "max", t("editor.max")),
        bound(stepper, row, "min", t("editor.min"), { placeholder: 0 }),
      ],
      row.kind !== "list" && bound(text, row, "formula", t("editor.formula")),
    ];
    const others = rest.flat().filter((each) => each && each.dataset.field !== shown.dataset.field);
    const addOutcome = () => {
      row.outcomes = [...(row.outcomes ?? []), {}];
    };
    const raise = () => rows.splice(at - 1, 0, ...rows.splice(at, 1));
    const quiet = { kind: "quiet" };
    const details = h(
      "details",
      { open: unfolded.has(row), ontoggle: () => unfolded[details.open ? "add" : "delete"](row) },
      h("summary"),
      h("div", { class: "fields" }, others),
      (row.outcomes ?? []).map((outcome) => drawOutcome(row, outcome)),
      h(
        "div",
        { class: "row" },
        row.kind !== "list" && button(t("editor.add_outcome"), change(addOutcome), quiet),
        at > 0 && button(t("editor.raise"), change(raise), quiet),
        button(
          t("editor.remove"),
          change(() => rows.splice(at, 1)),
          quiet,
        ),
      ),
    );
    const item = h("li", { class: `of-${row.kind}` }, row.id ? [shown, details] : [details, shown]);
    drawn.set(row, item);
    return item;
  };

  /** @param {Section} section */
  const drawSection = (section) => {
    /** @param {Row["kind"]} kind */
    const adder = (kind) => {
      const row = { kind };
      const add = () => unfolded.add(row) && section.rows.push(row);
      return button(t(`editor.add_${kind}`), change(add, row), { icon: "plus", kind: "quiet" });
    };
    return h(
      "fieldset",
      { "aria-label": section.title ?? t("editor.section") },
      bound(text, section, "title", t("editor.section"), { placeholder: t("editor.untitled") }),
      h(
        "ul",
        null,
        section.rows.map((row) => drawRow(section.rows, row)),
      ),
      h("div", { class: "row" }, KINDS.map(adder)),
    );
  };

  // A refusal finds a row by its id, and a formula names it by that.
  const showNames = () => {
    const ids = idsOf(sections);
    for (const [row, item] of drawn) {
      const [id, name] = [ids.get(row), row.name ?? ""];
      const summary = /** @type {HTMLElement} */ (item.querySelector("summary"));
      const field = /** @type {HTMLElement} */ (item.querySelector(":scope > .field"));
      const isNumber = id && ["stat", "counter"].includes(row.kind);
      item.dataset.field = id ?? "";
      summary.ariaLabel = t("editor.more", { name });
      fill(summary, isNumber ? `@${id}` : t("form.more"));
      const label = field.dataset.field === "max" ? t("editor.most", { name }) : name;
      fill(field.querySelector("label"), name ? label : t(`editor.add_${row.kind}`));
      if (row.kind === "roll") field.querySelector("input")?.toggleAttribute("required", !!id);
    }
  };

  const draw = () => {
    drawn.clear();
    const addSection = change(() => sections.push({ rows: [] }));
    fill(
      node,
      sections.map(drawSection),
      button(t("editor.add_section"), addSection, { icon: "plus" }),
    );
    showNames();
  };
  node.addEventListener("input", showNames);
  draw();
  return node;
}

/**
 * A number, or arithmetic such as `@skill+1`.
 *
 * @param {any} spec
 */
function total(spec) {
  const { node, read } = text(spec);
  return { node, read: () => (/^-?\d+$/.test(read() ?? "") ? Number(read()) : read()) };
}
