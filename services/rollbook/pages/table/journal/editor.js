// Writing a page. An edit names the wording that it began from, so the server can join it to others.

import { h } from "../../shared/dom.js";
import { newId } from "../../shared/socket.js";
import { chips } from "../forms/choices.js";
import { labelled } from "../forms/inputs.js";
import { same } from "../forms/schema.js";
import { attachments } from "../story/attachments.js";
import { formattingBar } from "../story/formatting.js";
import { completing } from "../story/links.js";
import { previewButton } from "../story/preview.js";
import { button, refusal, submitButton, whileBusy } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { t } from "../words.js";
import { KINDS, NEW } from "./contents.js";

/** @import { Page } from "./types.js" */

/**
 * @param {any} table
 * @param {string | null} id Null for a new page.
 * @param {string} [named] A new page's title.
 */
export async function editorScreen(table, id, named = "") {
  /** @type {Page | null} */
  const page = id && (await table.get(["journal", id]));
  const draft = table.draft("journal", id ?? NEW, named);
  const stored = {
    title: page?.title ?? named,
    kind: page?.kind ?? "note",
    note: page?.note ?? "",
    pictures: page?.pictures ?? [],
    descriptions: page?.descriptions ?? {},
  };
  const unsaved = draft.read();
  // The id says nothing, since it outlasts an erasure.
  const start = unsaved ?? {
    ...stored,
    page: id ?? newId().slice(0, 12),
    base: page?.wording,
    baseKind: page?.kind,
    secrets: page?.secrets?.note ?? "",
    secretsBase: page?.secrets?.wording ?? 0,
  };
  const [problem, submit] = [refusal(), submitButton(t("journal.save"))];
  const title = h("input", {
    value: start.title,
    required: true,
    maxlength: 200,
    pattern: ".*\\S.*",
  });
  const kind = chips(
    { schema: {}, label: t("journal.kind"), required: true, value: start.kind },
    KINDS.map((value) => ({ value, label: t(`journal.kind.${value}`) })),
  );
  const pictures = attachments(table, start, problem.show);
  const [note, secrets] = [start.note, start.secrets].map((text) =>
    completing(Object.assign(h("textarea"), { value: text })),
  );
  const company = h("input", { type: "checkbox" });
  const written = () => ({
    title: title.value.trim(),
    kind: kind.read(),
    note: note.value,
    ...pictures.read(),
  });

  const commands = () => {
    const { page: target, base, secretsBase } = start;
    const hasSecrets = table.isGameMaster && secrets.value !== (page?.secrets?.note ?? "");
    return [
      (!page || !same(written(), stored)) && {
        type: "journal.write",
        page: target,
        base,
        ...written(),
        kind: kind.read() === start.baseKind ? undefined : kind.read(),
      },
      hasSecrets && {
        type: "journal.annotate",
        page: target,
        base: secretsBase,
        note: secrets.value,
      },
      company.checked && { type: "journal.share", page: target, everyone: true, edit: true },
    ].filter(Boolean);
  };
  /** @param {string[]} path */
  const leave = (...path) => {
    draft.drop();
    form.dispatchEvent(new Event("accepted", { bubbles: true }));
    location.replace(table.link("journal", ...path));
  };
  const save = async () => {
    if (!(await pictures.arrived())) return;
    for (const command of commands()) {
      const { error } = await table.send(command);
      if (error) return problem.show(error);
    }
    leave(start.page);
  };
  const discard = () => {
    const path = id ? [id] : [];
    if (!draft.read()) return leave(...path);
    const confirm = () => {
      dialog.close();
      leave(...path);
    };
    const dialog = openDialog(
      { title: t("journal.discard") },
      h("p", null, t("journal.discard_explained")),
      button(t("journal.discard"), confirm, { kind: "primary" }),
    );
  };
  const readers = h("p", { class: "aside", "aria-live": "polite" }, readersNote(table, page));
  company.oninput = () => {
    readers.textContent = company.checked ? t("journal.read_by_all") : readersNote(table, page);
  };
  // Someone else may share the page while it is being edited.
  let readAt = table.threads.journalSeq;
  const update = async () => {
    const seq = table.threads.journalSeq;
    if (!page || seq === readAt) return;
    readAt = seq;
    const now = await table.get(["journal", id]).catch(() => page);
    readers.textContent = readersNote(table, now);
  };
  const form = h(
    "form",
    {
      class: "card stack journal-editor",
      oninput: () => draft.keep({ ...start, ...written(), secrets: secrets.value }),
      onsubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        whileBusy(submit, save);
      },
      onpaste: (/** @type {any} */ { clipboardData: { files, types } }) => {
        if (files.length && !types.includes("text/plain")) pictures.add([...files]);
      },
    },
    h("h2", null, t(page ? "journal.edit_page" : "journal.new")),
    unsaved && h("p", { class: "aside" }, t("journal.unsaved")),
    field(t("journal.title"), title),
    kind.node,
    h(
      "div",
      null,
      field(t("journal.words"), note),
      formattingBar(note, [pictures.opener, previewButton(table, note, problem.show)]),
    ),
    pictures.node,
    table.isGameMaster &&
      h("div", { class: "journal-secrets" }, field(t("journal.secrets"), secrets)),
    !page && h("label", { class: "row" }, company, t("journal.for_company")),
    readers,
    problem.node,
    h("div", { class: "row" }, submit, button(t("journal.discard"), discard, { kind: "quiet" })),
  );
  return table.followRemote(form, update);
}

/**
 * @param {any} table
 * @param {Page | null} page
 */
function readersNote(table, page) {
  if (page?.shared) return t("journal.read_at_once");
  return t(page?.owner || (!page && !table.isGameMaster) ? "journal.private" : "journal.secret");
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
function field(label, input) {
  return labelled({ label, hint: null }, "text", input);
}
