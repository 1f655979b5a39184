// What someone has changed in a form since it opened, and the draft that keeps it.

import { same } from "./schema.js";

/** @import { Draft } from "../drafts.js" */
/** @import { Fields, Form, Values } from "./types.js" */

/**
 * @param {unknown} value
 * @returns {value is Values}
 */
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * What differs in `now`: objects part by part, lists whole, and `null` for what is gone.
 *
 * @param {Values} start
 * @param {Values} now
 * @returns {Values}
 */
function difference(start, now) {
  const changed = Object.keys({ ...start, ...now }).filter((key) => !same(start[key], now[key]));
  /** @param {string} key */
  const change = (key) =>
    isRecord(start[key]) && isRecord(now[key]) ? difference(start[key], now[key]) : now[key];
  return Object.fromEntries(changed.map((key) => [key, change(key) ?? null]));
}

export class Edits {
  #form;
  #fields;
  #draft;
  /** @type {Values} */
  #start = {};
  #isEdited = false;

  /**
   * @param {Form} form
   * @param {Fields} fields Made from the draft's `values`, if there is a draft.
   * @param {Draft} draft
   */
  constructor(form, fields, draft) {
    this.#form = form;
    this.#fields = fields;
    this.#draft = draft;
    const kept = draft.read();
    if (kept) {
      this.#start = kept.start;
      this.#isEdited = true;
      for (const name of kept.changed) fields.touched.add(name);
    }
    // Choices and starting values arrive after the form is drawn, and are nobody's edit.
    form.watch(() => {
      if (!this.#isEdited) this.#start = fields.read();
    });
  }

  get start() {
    return this.#start;
  }

  /** A field that the gateway hides after someone has begun to type was not emptied by them. */
  get changes() {
    const shown = Object.entries(this.#start).filter(([name]) => !this.#fields.unused.has(name));
    return difference(Object.fromEntries(shown), this.#fields.read());
  }

  /** Someone changed something. Table dice are not kept: they belong to one roll. */
  keep() {
    this.#isEdited = true;
    const changed = Object.keys(this.changes).filter((name) => name !== "dice");
    if (!changed.length) return this.#draft.drop();
    this.#form.isDrafting = true;
    const { dice, ...values } = this.#fields.read();
    this.#form.isDrafting = false;
    this.#draft.keep({ start: this.#start, values, changed });
  }

  /** The form was sent, or given up. */
  forget() {
    this.#isEdited = false;
    this.#draft.drop();
  }
}
