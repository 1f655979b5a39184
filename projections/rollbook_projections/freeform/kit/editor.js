// The forms that hold a whole sheet: a new character, an edit, and a template.

import { fill, h } from "../../../shared/dom.js";
import { chips, menu } from "../../forms/choices.js";
import { announce, prose, text } from "../../forms/inputs.js";
import { line } from "../../forms/layout.js";
import { same } from "../../forms/schema.js";
import { t } from "../../words.js";
import { rowEditor } from "./row-editor.js";
import { fieldsFrom, rowsOf } from "./sheet-rows.js";

/** @import { Fields, Section } from "./sheet-rows.js" */
/**
 * @typedef {object} Held What the editor reads as, and so what a draft keeps.
 * @property {Section[]} sections
 * @property {string} [template] The one that it started from.
 * @property {string[]} [tags]
 * @property {string} [notes]
 * @property {Fields} [was] For an edit: the sheet as it was when the editor opened.
 */

// One control stands for all of these. It is that of `rolls`, where most refusals point.
const FROM_ROWS = ["stats", "counters", "lists", "labels", "sections", "tags", "notes"];
const CREATE = "freeform.create_character";

/**
 * @param {any} table
 * @param {string} [template]
 * @returns {Promise<Held>}
 */
async function startingFrom(table, template) {
  const offer = template && (await table.offers.about({ type: CREATE, template }));
  if (!offer?.fields?.sections) return { sections: [{ rows: [] }] };
  const fields = Object.entries(offer.fields).map(([name, { value }]) => [name, value]);
  const sheet = structuredClone(Object.fromEntries(fields));
  return {
    template,
    sections: rowsOf(sheet, sheet.sections),
    tags: sheet.tags,
    notes: sheet.notes,
  };
}

/**
 * @param {any} table
 * @param {Held} first
 * @param {{ id: string, name: string }[]} templates Those to offer in its place.
 */
function sheetControl(table, first, templates) {
  return (/** @type {any} */ spec) => {
    /** @type {Held} */
    let held = structuredClone(Array.isArray(spec.value?.sections) ? spec.value : first);
    const body = h("div", { class: "fields" });
    const draw = () => {
      const plain = { schema: {}, label: t("editor.tags"), placeholder: t("editor.tags_example") };
      const tags = text({ ...plain, value: held.tags?.join(", ") });
      const notes = prose({ label: t("editor.notes"), value: held.notes });
      tags.input.addEventListener("input", () => {
        held.tags = (tags.read() ?? "").split(/\s*,\s*/).filter(Boolean);
      });
      notes.node.addEventListener("input", () => {
        held.notes = notes.read();
      });
      fill(body, tags.node, rowEditor(held.sections, !held.was), notes.node);
    };
    const label = t("editor.template");
    const choice = chips(
      { schema: {}, label, blank: t("editor.blank"), value: held.template },
      templates.map(({ id, name }) => ({ value: id, label: name })),
    );
    choice.node.addEventListener("change", async () => {
      const template = choice.read();
      const next = await startingFrom(table, template);
      if (template !== choice.read()) return;
      held = next;
      draw();
      announce(body);
    });
    draw();
    const node = h("div", { class: "fields" }, templates.length > 0 && choice.node, body);
    return { node, read: () => structuredClone(held) };
  };
}

/**
 * @param {Held} held
 * @returns {Fields}
 */
function sheetIn({ sections, tags = [], notes = "", was }) {
  return { ...fieldsFrom(sections, t("editor.untitled"), !was), tags, notes };
}

/**
 * @param {any} table
 * @param {Held} first
 * @param {{ id: string, name: string }[]} templates
 * @param {string[]} fixed
 */
function sheetForm(table, first, templates, fixed) {
  /** @type {{ id: string, name: string, role: string }[]} */
  const members = table.members;
  const players = members
    .filter(({ role }) => role !== "spectator")
    .map(({ id, name }) => ({ value: id, label: name }));
  return {
    fixed: ["type", ...FROM_ROWS, ...fixed, ...(table.isGameMaster ? [] : ["player"])],
    makers: {
      rolls: sheetControl(table, first, templates),
      player: (/** @type {any} */ spec) => menu({ ...spec, blank: t("editor.no_player") }, players),
    },
    layout: (/** @type {(...names: string[]) => unknown} */ field) => [
      line(field("name", "player")),
      field("rolls"),
    ],
    shape: (/** @type {Fields} */ command) => ({ ...command, ...sheetIn(command.rolls) }),
  };
}

export const creation = {
  type: CREATE,
  subject: "character",
  /**
   * Until the campaign has a template, those that come with Rollbook are offered.
   *
   * @param {any} table
   */
  async options(table) {
    const { templates, shipped } = table.company;
    const offered = templates.length ? templates : shipped;
    return sheetForm(table, await startingFrom(table, offered[0].id), offered, ["template"]);
  },
};

export const editing = {
  type: "freeform.edit_sheet",
  subject: "character",
  /**
   * Only the fields that were changed are sent, each beside what it was.
   *
   * @param {any} table
   * @param {Fields} sheet
   */
  options(table, sheet) {
    const { name, player, tags, notes } = sheet;
    const start = { sections: rowsOf(sheet, sheet.layout), tags, notes };
    const first = { ...start, was: sheetIn({ ...start, was: {} }) };
    /** @type {(command: Fields, changes: Fields) => Fields} */
    const shape = ({ rolls: held, name, player, ...command }, changes) => {
      const now = sheetIn(held);
      const changed = Object.keys(now).filter((field) => !same(now[field], held.was[field]));
      /** @param {Fields} from */
      const picked = (from) => Object.fromEntries(changed.map((field) => [field, from[field]]));
      // The editor gives every row a section, which the sheet itself need not have done.
      const was = picked({ ...held.was, sections: sheet.sections });
      return {
        ...command,
        ...(changes.name && { name }),
        ...(changes.player && { player }),
        ...picked(now),
        was,
      };
    };
    const form = sheetForm(table, first, [], ["character", "was"]);
    return { ...form, values: { name, player }, shape };
  },
};

/**
 * The options of `freeform.save_template`: for a template of the campaign, or for a new one.
 *
 * @param {any} table
 * @param {{ id: string, name: string }} [template]
 */
export async function templateOptions(table, template) {
  const { templates, shipped } = table.company;
  const ids = templates.map((/** @type {{ id: string }} */ { id }) => id);
  const others = shipped.filter((/** @type {{ id: string }} */ { id }) => !ids.includes(id));
  const first = await startingFrom(table, template?.id);
  const form = template
    ? sheetForm(table, first, [], ["template"])
    : sheetForm(table, first, [...templates, ...others], []);
  return { ...form, values: { name: template?.name }, takenIds: () => ids };
}
