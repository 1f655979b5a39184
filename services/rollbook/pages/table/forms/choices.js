// Controls that choose among options, each `{ value, label }`.
//
// Besides `node` and `read` they have `offer(options)`, which keeps what was chosen.

import { h } from "../../shared/dom.js";
import { redraw } from "../redraw.js";
import { t } from "../words.js";
import { labelled, uniqueName } from "./inputs.js";

function withBlank({ required, schema, blank = t("form.none") }, options) {
  const hasDefault = (schema.default ?? "") !== "";
  return required || hasDefault ? options : [{ value: undefined, label: blank }, ...options];
}

export function menu(spec, options = []) {
  const select = h("select", { required: spec.required });
  let offered = [];
  const read = () => offered[select.selectedIndex]?.value;
  const offer = (next) => {
    const chosen = offered.some(({ value }) => value !== undefined) ? read() : spec.value;
    offered = withBlank(spec, next);
    redraw(select, offered, ({ label }) => h("option", null, label));
    select.selectedIndex = Math.max(
      0,
      offered.findIndex(({ value }) => value === chosen),
    );
  };
  offer(options);
  return { node: labelled(spec, "menu", select), read, offer };
}

/** One of a few, all in sight. */
export function chips(spec, options = []) {
  const group = chipGroup(spec, "radio", (value) => value === spec.value);
  const offer = (next) => {
    group.offer(withBlank(spec, next));
    if (!group.chosen().length) group.node.querySelector("input")?.setAttribute("checked", "");
  };
  offer(options);
  return { node: group.node, read: () => group.chosen()[0], offer };
}

export function several(spec, options = []) {
  const group = chipGroup(spec, "checkbox", (value) => spec.value?.includes(value));
  group.offer(options);
  const read = () => (group.chosen().length || spec.value?.length ? group.chosen() : undefined);
  return { node: group.node, read, offer: group.offer };
}

/** A small rank, as a row of lozenges. */
export function pips(spec) {
  const { minimum = 0, maximum } = spec.schema;
  const ranks = Array.from({ length: maximum - minimum + 1 }, (_, index) => minimum + index);
  const group = chipGroup(spec, "radio", (rank) => rank === (spec.value ?? minimum), "ranks");
  group.offer(ranks.map((rank) => ({ value: rank, label: String(rank) })));
  return { node: group.node, read: () => group.chosen()[0] };
}

function chipGroup({ label, hint }, type, isChosen, kind = "chips") {
  const name = uniqueName();
  const row = h("div", { class: kind });
  const node = h(
    "fieldset",
    { class: ["field", `of-${kind}`], title: hint },
    h("legend", null, label),
    row,
  );
  const values = new WeakMap();
  const draw = ({ value, label }) => {
    const input = h("input", { type, name, checked: isChosen(value) });
    values.set(input, value);
    return h("label", { "data-value": String(value) }, input, h("span", null, label));
  };
  return {
    node,
    chosen: () => [...row.querySelectorAll(":checked")].map((input) => values.get(input)),
    offer(options) {
      redraw(row, options, draw);
      node.hidden = options.length === 0;
    },
  };
}
