// A hero's skills under their attributes: on the sheet, and in its editor.

import { h } from "../../../shared/dom.js";
import { pips } from "../../forms/choices.js";
import { choicesOf } from "../../forms/schema.js";
import { panel, rankMarks } from "../../widgets/display.js";
import { t } from "../../words.js";
import { favouring } from "./parts.js";
import { ownType } from "./venture.js";

/** @typedef {import("./parts.js").Maker} Maker */
/** @typedef {import("./parts.js").Option} Option */

/** @param {any} table */
function highestRank(table) {
  return table.company.house_rules.max_rank;
}

/**
 * The game lists its skills in rows of three: one of each attribute, in the attributes' order.
 *
 * @param {any} table
 */
function attributeHeads(table) {
  const { attributes } = table.command(ownType(table, "create_hero")).schema.properties;
  return choicesOf(attributes.propertyNames).map((/** @type {Option} */ { label }) =>
    h("li", { class: "column-head", "aria-hidden": true }, label),
  );
}

/** @type {(shown: any, how: any) => any} */
export function rankedPanel(shown, how) {
  /** @param {string} rank */
  const drawValue = (rank) => rankMarks(Number(rank), highestRank(how.table));
  return panel(shown, { ...how, drawValue });
}

/** @type {(shown: any, how: any) => any} */
export function skillsPanel(shown, how) {
  const drawn = rankedPanel(shown, how);
  drawn.querySelector("ul").prepend(...attributeHeads(how.table));
  return drawn;
}

/**
 * A row of lozenges for each key of a field of ranks. `beside` gives what goes with one of them.
 *
 * @param {any} table
 * @param {any} spec
 * @param {{ heads?: any, beside?: (option: Option) => any }} [how]
 */
export function rankGrid(table, spec, { heads, beside } = {}) {
  const ranks = new Map();
  /** @param {Option} option */
  const draw = (option) => {
    const value = spec.value?.[option.value] ?? 0;
    const schema = { maximum: Math.max(value, highestRank(table)) };
    ranks.set(option.value, pips({ label: option.label, value, schema }));
    return h("li", null, ranks.get(option.value).node, beside?.(option));
  };
  const rows = choicesOf(spec.schema.propertyNames).map(draw);
  return {
    node: h("ul", { class: "skill-grid whole" }, heads, rows),
    read: () => Object.fromEntries([...ranks].map(([skill, rank]) => [skill, rank.read()])),
  };
}

/**
 * The controls of `skills` and `favoured_skills`. Each common skill has its box in the grid.
 *
 * @param {any} table
 * @param {(table: any, values: any) => Option[]} others What else can be favoured.
 * @returns {Record<string, Maker>}
 */
export function skillMakers(table, others) {
  const boxes = new Map();
  /** @param {Option} option */
  const beside = ({ value, label }) => {
    const name = t("editor.favoured", { skill: label });
    boxes.set(value, h("input", { type: "checkbox", "aria-label": name, title: name }));
    return boxes.get(value);
  };
  return {
    skills: (spec) => rankGrid(table, spec, { heads: attributeHeads(table), beside }),
    favoured_skills(spec, form) {
      /** @type {string[]} */
      const atFirst = spec.value ?? [];
      for (const [skill, box] of boxes) box.checked = atFirst.includes(skill);
      const value = atFirst.filter((skill) => !boxes.has(skill));
      const rest = favouring(others)({ ...spec, value }, form);
      const read = () => {
        const ticked = [...boxes].filter(([, box]) => box.checked).map(([skill]) => skill);
        const chosen = [...ticked, ...(rest.read() ?? [])];
        return [...new Set([...atFirst.filter((skill) => chosen.includes(skill)), ...chosen])];
      };
      return { node: rest.node, read };
    },
  };
}
