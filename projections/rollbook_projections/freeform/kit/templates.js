// The game master's screen of templates: choosing, building, saving and loading them.

import { h } from "../../../shared/dom.js";
import { commandForm } from "../../forms/command-form.js";
import { idFrom } from "../../ids.js";
import { saveFile } from "../../save-file.js";
import { sendButton } from "../../widgets/actions.js";
import { button, linkButton, refusal, tryButton } from "../../widgets/buttons.js";
import { section } from "../../widgets/display.js";
import { t } from "../../words.js";
import { templateOptions } from "./editor.js";

/** @typedef {{ id: string, name: string }} Template */

const LOAD = "freeform.load_template";

/**
 * The file of a template, be it the campaign's or one that is shipped.
 *
 * @param {any} table
 * @param {string} template
 * @returns {Promise<string>}
 */
async function fileOf(table, template) {
  const offer = await table.offers.about({ type: LOAD, template });
  if (!offer?.fields?.file) throw new Error(t("templates.unread"));
  return offer.fields.file.value;
}

/**
 * One tap for each template that comes with Rollbook, a file, or one of one's own.
 *
 * @param {any} table
 */
export function templateChooser(table) {
  const unloaded = () =>
    table.company.shipped.filter((/** @type {Template} */ { id }) =>
      table.company.templates.every((/** @type {Template} */ own) => own.id !== id),
    );
  /** @param {Template} shipped */
  const draw = ({ id, name }) =>
    tryButton(
      name,
      async () => table.send({ type: LOAD, template: id, file: await fileOf(table, id) }),
      {
        icon: "die",
      },
    );
  const problem = refusal();
  const input = h("input", { type: "file", accept: ".toml,text/plain", hidden: true });
  input.addEventListener("change", async () => {
    const [chosen] = input.files;
    if (!chosen) return;
    const template = idFrom(chosen.name.replace(/\.\w+$/, ""), []);
    const file = await chosen.text();
    input.value = "";
    problem.show((await table.send({ type: LOAD, template, file })).error);
  });
  return [
    table.each(h("div", { class: "row" }), unloaded, draw),
    h(
      "div",
      { class: "row" },
      linkButton(t("templates.build"), table.link("templates", "new"), { icon: "quill" }),
      button(t("templates.load"), () => input.click(), { icon: "sheet" }),
      input,
    ),
    problem.node,
  ];
}

/**
 * @param {any} table
 * @param {"new" | "edit"} [page]
 * @param {string} [id]
 */
export function templatesScreen(table, page, id) {
  if (page) return templateEditor(table, id);
  /** @param {Template} template */
  const draw = ({ id, name }) => {
    const download = async () => saveFile(new Blob([await fileOf(table, id)]), `${id}.toml`);
    const remove = { type: "freeform.remove_template", template: id };
    return h(
      "li",
      { "aria-label": name },
      h("b", { class: "grow" }, name),
      linkButton(t("sheet.edit"), table.link("templates", "edit", id), { icon: "quill" }),
      tryButton(t("templates.download"), download, { icon: "download" }),
      sendButton(table, remove, { label: t("editor.remove"), kind: "quiet" }),
    );
  };
  return [
    h("header", { class: "heading" }, h("h2", null, t("screen.templates"))),
    h(
      "div",
      { class: "card stack" },
      h("p", { class: "aside" }, t("templates.explained")),
      table.each(h("ul", { class: "shared" }), () => table.company.templates, draw),
    ),
    section(t("templates.add"), templateChooser(table)),
  ];
}

/**
 * @param {any} table
 * @param {string} [id]
 */
async function templateEditor(table, id) {
  const template = table.company.templates.find((/** @type {Template} */ each) => each.id === id);
  const given = { type: "freeform.save_template", ...(template && { template: id }) };
  const done = () => location.assign(table.link("templates"));
  const options = { ...(await templateOptions(table, template)), keep: true, done };
  return [
    h("header", { class: "heading" }, h("h2", null, template?.name ?? t("templates.build"))),
    h("div", { class: "card editor" }, commandForm(table, given, options)),
  ];
}
