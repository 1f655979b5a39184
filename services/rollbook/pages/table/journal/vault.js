// The journal as a ZIP file of Markdown notes, out and in.

import { campaignPath } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { toggle } from "../forms/inputs.js";
import { save } from "../screens/downloads.js";
import { button, refusal, tryButton, whileBusy } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { language, t } from "../words.js";

/**
 * @typedef {{ file: string, text: string }} Omission
 * @typedef {{ added: string[], updated: string[], unchanged: number, left_out: Omission[] }} Unpacked
 */

const PATIENCE_MS = 1_800_000;

/**
 * @param {any} table
 * @param {boolean} mayWrite
 */
export function vaultSection(table, mayWrite) {
  const download = () => save(table, ["vault"], {}, `${table.id}-journal.zip`);
  return h(
    "footer",
    { class: "row wrap" },
    mayWrite && button(t("journal.vault.import"), () => offerImport(table), { kind: "quiet" }),
    tryButton(t("journal.vault.export"), download, { icon: "download", kind: "quiet" }),
  );
}

/** @param {any} table */
function offerImport(table) {
  const shared = toggle({ label: t("journal.vault.shared"), hint: null, value: false });
  const [problem, outcome] = [refusal(), h("div", { class: "stack", role: "status" })];
  /** @param {File} body */
  const send = async (body) => {
    problem.show(null);
    fill(outcome, h("p", null, t("journal.vault.working")));
    const query = { ...table.eyes, shared: shared.read(), language: language() };
    const how = { body, query, type: "application/zip", patience: PATIENCE_MS };
    try {
      const answer = await table.api.request("POST", campaignPath(table.id, "vault"), how);
      fill(outcome, report(await answer.json()));
    } catch (error) {
      fill(outcome);
      problem.show(error);
    }
  };
  const chooser = h("input", {
    type: "file",
    accept: ".zip,application/zip",
    hidden: true,
    onchange() {
      const [file] = chooser.files;
      chooser.value = "";
      if (file) whileBusy(choose, () => send(file));
    },
  });
  const choose = button(t("journal.vault.choose"), () => chooser.click(), { kind: "primary" });
  openDialog(
    { title: t("journal.vault.import") },
    h("p", null, t("journal.vault.about")),
    shared.node,
    h("p", null, choose, chooser),
    problem.node,
    outcome,
  );
}

/** @param {Unpacked} unpacked */
function report({ added, updated, unchanged, left_out: leftOut }) {
  const counts = { added: added.length, updated: updated.length, unchanged };
  const byCause = new Map();
  for (const { file, text } of leftOut) {
    if (!byCause.has(text)) byCause.set(text, []);
    byCause.get(text).push(h("dd", { class: "aside" }, file));
  }
  const causes = [...byCause].map(([text, files]) => h("div", null, h("dt", null, text), files));
  const list = h("dl", { class: "stack" }, causes);
  return [
    h("p", null, h("b", null, t("journal.vault.outcome", counts))),
    leftOut.length > 0 && [h("h3", null, t("journal.vault.left_out")), list],
  ];
}
