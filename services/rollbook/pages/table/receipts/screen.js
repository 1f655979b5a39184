// All that this browser can say of the log without taking the server's word for it.

import { address, campaignPath } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { checkExport } from "../../verify/checking.js";
import { canHash } from "../../verify/hashing.js";
import { drawReport, inStages } from "../../verify/report.js";
import { redraw } from "../redraw.js";
import { save } from "../screens/downloads.js";
import { button, refusal, tryButton } from "../widgets/buttons.js";
import { section } from "../widgets/display.js";
import { drawEntry } from "../widgets/entry.js";
import { icon } from "../widgets/icons.js";
import { explain, language, moment, t } from "../words.js";
import { announcement, evidenceButton } from "./announcement.js";
import { acknowledgeButton, standing, watch } from "./mark.js";

/** @typedef {import("./findings.js").Finding} Finding */

/** @param {any} table */
export function receiptsScreen(table) {
  /** @type {import("./receipts.js").Receipts} */
  const receipts = table.receipts;
  const findings = () => receipts.findings.all.map(({ evidence, ...finding }) => finding).reverse();
  const unplayed = () => {
    const rolls = receipts.sent.unplayed.filter(({ id }) => !receipts.awaited.has(id)).reverse();
    return rolls.length && !table.hidesSecrets ? [rolls] : [];
  };
  return [
    h("h2", null, t("receipts.title")),
    watch(table, h("div", { class: "stack" }), findings, (each) => drawFinding(table, each)),
    keeping(table),
    watch(table, h("div", { class: "stack" }), unplayed, (rolls) => drawUnplayed(table, rolls)),
    canHash() && wholeCheck(table),
  ];
}

/** @param {any} table */
function keeping(table) {
  const drawStanding = (/** @type {ReturnType<typeof standing>} */ { state, ...values }) =>
    h("p", null, h("b", null, t(`receipts.mark.${state}`, values)));
  const saveLog = () => save(table, ["export"], {}, `${table.id}.jsonl`);
  return section(
    t("receipts.kept"),
    watch(table, h("div"), () => [standing(table)], drawStanding),
    h("p", null, t(canHash() ? "receipts.explained" : "receipts.cannot_hash")),
    h(
      "div",
      { class: "row" },
      evidenceButton(table, false),
      tryButton(t("downloads.export"), saveLog, { icon: "download" }),
      h(
        "a",
        { class: "button", href: address("/verify.html"), download: "verify.html" },
        icon("download"),
        t("verify.save_page"),
      ),
    ),
    h("p", { class: "aside" }, t("receipts.offline")),
  );
}

/**
 * @param {any} table
 * @param {Finding} finding
 */
function drawFinding(table, finding) {
  const { key, kind, seq, at, isLoud, isOwned, lost = [], strangers = [] } = finding;
  const isQuestion = kind === "stranger";
  /** @type {(isMine: boolean, meant: { seq: number }[]) => Node} */
  const answer = (isMine, meant) =>
    button(t(isMine ? "receipts.mine" : "receipts.not_mine"), () => {
      const entries = meant.map((each) => each.seq);
      table.receipts.findings.answer(key, entries, isMine);
      table.receipts.changed();
    });
  const drawStranger = (/** @type {import("./findings.js").Stranger} */ stranger) => {
    const isAskedAlone = isQuestion && (isOwned || strangers.length > 1);
    return h("li", null, quoted(table, stranger, isAskedAlone && answer(false, [stranger])));
  };
  const entries = () => inStages(h("ul"), [...strangers].reverse(), { t }, drawStranger);
  if (isOwned) {
    const summary = h("summary", null, t("receipts.owned"), " ", t(`receipts.way.${finding.way}`));
    const node = h("details", { class: "card" }, summary);
    node.addEventListener("toggle", () => node.append(...entries()), { once: true });
    return node;
  }
  const lostRolls = lost.filter(({ said }) => said);
  return h(
    "section",
    { class: "card stack receipts-finding", "data-kind": kind },
    h("p", null, announcement(finding)),
    lostRolls.length > 0 && [
      h("p", { class: "aside" }, t("receipts.lost_rolls")),
      h(
        "ul",
        null,
        lostRolls.map(({ seq, said }) => h("li", null, `§${seq} ${said}`)),
      ),
    ],
    strangers.length > 0 && entries(),
    ["altered", "broken"].includes(kind) && quoted(table, { seq }),
    h("p", { class: "aside" }, t("receipts.noticed", { when: moment(at) })),
    h(
      "div",
      { class: "row" },
      isQuestion
        ? [answer(true, strangers), answer(false, strangers)]
        : [evidenceButton(table), isLoud && acknowledgeButton(table, finding)],
    ),
  );
}

/**
 * An entry as the chronicle now shows it, with its number. One that it leaves out, such as a stroke
 * of paint on a map, is named by its command.
 *
 * @param {any} table
 * @param {{ seq: number, type?: string }} entry
 * @param {Node | false} [tool]
 */
function quoted(table, { seq, type }, tool) {
  const node = h("div", { class: "quoted" });
  const tools = [h("a", { href: table.link("history", seq) }, `§${seq}`), tool];
  const name = type ? titleOf(table, type) : t("history.secret");
  const untold = () => h("p", { class: "entry row" }, name, tools);
  return table.followRemote(node, async () => {
    const item = await table.item(seq);
    redraw(node, [item ?? {}], () => (item?.lines ? drawEntry(item, tools) : untold()));
  });
}

/**
 * @param {any} table
 * @param {import("./sent.js").Sent[]} rolls
 */
function drawUnplayed(table, rolls) {
  const draw = (/** @type {import("./sent.js").Sent} */ { at, command, error }) =>
    h(
      "li",
      null,
      h("b", null, titleOf(table, command?.type)),
      h("span", { class: "grow" }, error ? explain(error) : t("receipts.unanswered")),
      h("span", { class: "aside" }, moment(at)),
    );
  return section(
    t("receipts.unplayed"),
    h("p", { class: "aside" }, t("receipts.unplayed_explained")),
    inStages(h("ul", { class: "ledger" }), rolls, { t }, draw),
  );
}

/**
 * @param {any} table
 * @param {string} type
 */
function titleOf(table, type) {
  return table.command(type)?.title ?? type;
}

/**
 * What verify.html would say of this reader's export.
 *
 * @param {any} table
 */
function wholeCheck(table) {
  const [node, problem] = [h("div", { class: "stack" }), refusal()];
  const reached = (/** @type {number} */ seq) =>
    void fill(node, h("p", { class: "aside" }, t("verify.checking", { seq })));
  const run = async () => {
    // Before the log is asked for, or a receipt could be newer than the copy.
    const heads = table.receipts.held();
    const path = campaignPath(table.id, "export");
    const response = await table.api.request("GET", path, { query: table.eyes });
    const report = await checkExport(await response.blob(), heads, reached);
    fill(node, drawReport(report, { t, language: language() }));
  };
  reached(0);
  run().catch((error) => fill(node, problem.show(error)));
  return node;
}
