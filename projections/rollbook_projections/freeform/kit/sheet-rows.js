// Between a sheet's fields, as commands take them, and the rows in which the editor shows them.

import { idFrom } from "../../ids.js";

/**
 * @typedef {{ name?: string, from?: number | string, success?: boolean }} Outcome
 *
 * @typedef {object} Row
 * @property {"stat" | "counter" | "list" | "roll"} kind
 * @property {string} [id] A new row has none, and gets one from its name.
 * @property {string} [name]
 * @property {number} [stat]
 * @property {number} [current]
 * @property {number} [max]
 * @property {number} [min]
 * @property {string[]} [items]
 * @property {string} [formula]
 * @property {Outcome[]} [outcomes]
 *
 * @typedef {{ title?: string, rows: Row[] }} Section
 * @typedef {Record<string, any>} Fields
 */

/** @param {string} id */
const spelt = (id) => id.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/**
 * @param {Fields} sheet
 * @param {{ title: string, rows: string[] }[]} layout
 * @returns {Section[]}
 */
export function rowsOf(sheet, layout) {
  /** @type {(part: string, id: string) => any} */
  const held = (part, id) => (Object.hasOwn(sheet[part], id) ? sheet[part][id] : undefined);
  /** @type {(id: string) => Row} */
  const rowOf = (id) => {
    const row = { id, name: held("labels", id) ?? spelt(id), ...held("rolls", id) };
    const [stat, counter, items] = ["stats", "counters", "lists"].map((part) => held(part, id));
    if (stat !== undefined) return { ...row, kind: "stat", stat };
    if (items) return { ...row, kind: "list", items };
    if (!counter) return { ...row, kind: "roll" };
    // One that starts full does so whatever its maximum is made.
    const current = counter.current === counter.max ? undefined : counter.current;
    return { ...row, kind: "counter", ...counter, current };
  };
  return layout.map(({ title, rows }) => ({ title, rows: rows.map(rowOf) }));
}

/**
 * The id of each row. One with no name is no row.
 *
 * @param {Section[]} sections
 */
export function idsOf(sections) {
  const rows = sections.flatMap((section) => section.rows).filter(({ id, name }) => id || name);
  const taken = rows.flatMap(({ id }) => id ?? []);
  /** @type {Map<Row, string>} */
  const ids = new Map();
  for (const row of rows) {
    const id = row.id ?? idFrom(row.name ?? "", taken, "_");
    ids.set(row, id);
    taken.push(id);
  }
  return ids;
}

/**
 * @param {Section[]} sections
 * @param {string} untitled
 * @param {boolean} withValues Whether to say where each counter stands, as an edit does not.
 * @returns {Fields}
 */
export function fieldsFrom(sections, untitled, withValues) {
  const ids = idsOf(sections);
  /** @type {(pick: (row: Row, id: string) => unknown) => Fields} */
  const part = (pick) =>
    Object.fromEntries(
      [...ids].map(([row, id]) => [id, pick(row, id)]).filter(([, value]) => value !== false),
    );
  /** @param {Row} row */
  const counter = ({ current, max, min }) => ({ max, min, ...(withValues && { current }) });
  /** @param {Row} row */
  const roll = ({ formula, outcomes = [] }) => {
    const named = outcomes.filter(({ name }) => name);
    return { formula, outcomes: named.length ? named : undefined };
  };
  const fields = {
    stats: part(({ kind, stat }) => kind === "stat" && (stat ?? 0)),
    counters: part((row) => row.kind === "counter" && counter(row)),
    lists: part(({ kind, items }) => kind === "list" && (items ?? [])),
    rolls: part((row) => Boolean(row.formula) && roll(row)),
    labels: part(({ name }, id) => Boolean(name) && name !== spelt(id) && name),
    sections: sections
      .map(({ title, rows }) => ({
        title: title ?? untitled,
        rows: rows.flatMap((row) => ids.get(row) ?? []),
      }))
      .filter(({ rows }) => rows.length),
  };
  return JSON.parse(JSON.stringify(fields));
}
