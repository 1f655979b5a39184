// What the table is waiting for, in sight above every screen.

import { h } from "../../shared/dom.js";
import { openForm, optionsFor } from "../forms/command-form.js";
import { sendButton } from "../widgets/actions.js";
import { iconButton } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";
import { t } from "../words.js";

// A longer list scrolls away with the screen, or it would cover it.
const MOST_PINNED = 3;

export function pendingTray(table) {
  const count = h("span", { class: "count" });
  const tray = h(
    "details",
    { class: "pending", open: true },
    h("summary", null, icon("hourglass"), t("pending.title"), count),
    table.each(h("ul", { "aria-label": t("pending.title") }), () => debts(table), (debt) => drawDebt(table, debt)),
    table.isGameMaster && h("div", { class: "pending-tools" }, table.kit.pendingTools(table)),
  );
  return table.follow(tray, () => {
    count.textContent = debts(table).length;
    tray.hidden = debts(table).length === 0;
    tray.classList.toggle("pinned", debts(table).length <= MOST_PINNED);
  });
}

/** One's own come first. Several of the same are shown once, with their number. */
function debts(table) {
  const alike = new Map();
  for (const debt of table.company.pending) {
    if (table.kit.pendingElsewhere.includes(debt.kind) && (table.isGameMaster || !table.actsFor(debt))) continue;
    const key = JSON.stringify(debt);
    alike.set(key, { ...debt, times: (alike.get(key)?.times ?? 0) + 1, mine: table.actsFor(debt) });
  }
  const urgency = ({ player, mine }) => Number(mine) + Number(mine && (player ?? table.actor) === table.actor);
  return [...alike.values()].sort((one, other) => urgency(other) - urgency(one));
}

function drawDebt(table, { text, times, mine, answers, character, player }) {
  const isOwn = (player ?? table.actor) === table.actor;
  const answer = ({ label, command }, index) =>
    sendButton(table, command, { label, kind: isOwn && index === 0 && "primary", key: JSON.stringify(command) });
  const adjustable = answers.find(({ command }) => optionsFor(table, command).layout || table.kit.isPlain);
  const adjust = () => openForm(table, adjustable.command);
  return h(
    "li",
    { class: mine && "mine", "data-character": character },
    h("p", { class: "grow" }, text, times > 1 && h("b", null, ` ×${times}`)),
    mine && h("div", { class: "row" }, answers.map(answer), adjustable && iconButton("adjust", t("pending.adjust"), adjust)),
  );
}
