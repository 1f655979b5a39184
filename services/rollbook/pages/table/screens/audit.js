// The audit's verdict on the log, and what it lists for the table to know.

import { fill, h } from "../../shared/dom.js";
import { sessionName } from "../shell/masthead.js";
import { tryButton } from "../widgets/buttons.js";
import { figure, section } from "../widgets/display.js";
import { icon } from "../widgets/icons.js";
import { t } from "../words.js";

const COUNTS = ["entries", "decided_again", "rolls_verified", "withheld"];
const LISTS = ["table_dice", "secret_entries", "unrevealed_rolls", "unverifiable_rolls"];

export function auditSection(table) {
  const findings = h("div", { class: "stack", role: "status" });
  const run = async () => void fill(findings, drawReport(table, await table.get(["audit"])));
  return section(
    t("audit.title"),
    h(
      "div",
      { class: "row" },
      h("p", { class: "grow" }, t("audit.explained")),
      tryButton(t("audit.run"), run, { icon: "seal" }),
    ),
    findings,
  );
}

function drawReport(table, report) {
  const { verdict, fault, head, not_decided, sessions } = report;
  return [
    h(
      "p",
      { class: "verdict", "data-verdict": verdict },
      icon(verdict === "sound" ? "seal" : "bell"),
      t(`audit.${verdict}`),
    ),
    fault && h("p", null, t("audit.fault", fault)),
    h(
      "p",
      { class: "figures" },
      COUNTS.map((count) => figure({ label: t(`audit.${count}`), value: report[count] })),
    ),
    not_decided.map((stretch) => h("p", { class: "aside" }, t("audit.not_decided", stretch))),
    sessions.map((part) => drawPart(table, part)),
    h("p", { class: "aside" }, `${t("audit.head")} `, h("code", null, head)),
  ];
}

function drawPart(table, part) {
  const counts = LISTS.filter((list) => part[list].length).map(
    (list) => `${t(`audit.${list}`)}: ${part[list].length}`,
  );
  if (!counts.length && !part.notices.length) return null;
  const notice = ({ seq, text }) =>
    h("li", null, h("a", { href: table.link("history", seq) }, `§${seq}`), ` ${text}`);
  return h(
    "div",
    null,
    h(
      "h4",
      null,
      part.session ? sessionName({ number: part.session, title: part.title }) : t("session.none"),
    ),
    h("p", { class: "aside" }, counts.join(" · ")),
    h("ul", null, part.notices.map(notice)),
  );
}
