// The list of pages, by kind or by a search.

import { h } from "../../shared/dom.js";
import { chips } from "../forms/choices.js";
import { redraw } from "../redraw.js";
import { marked } from "../story/marks.js";
import { button, linkButton } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";
import { t } from "../words.js";
import { vaultSection } from "./vault.js";

/** @import { Listed } from "./types.js" */

export const NEW = "+";
export const KINDS = ["person", "place", "quest", "handout", "recap", "note"];

const AT_ONCE = 50;
const [ALL, REMOVED] = ["all", "removed"];

/** @param {any} table */
export function mayWrite(table) {
  return table.maySend("journal.write") && !table.hidesSecrets;
}

/** @param {any} table */
export async function contentsScreen(table) {
  const memory = table.tabMemory("journal");
  const filters = [ALL, ...KINDS, ...(mayWrite(table) ? [REMOVED] : [])];
  const filter = chips(
    {
      schema: {},
      label: t("journal.kind"),
      required: true,
      value: filters.includes(memory.get()) ? memory.get() : ALL,
    },
    filters.map((value) => ({ value, label: t(`journal.filter.${value}`) })),
  );
  const label = t("journal.search");
  const words = h("input", { type: "search", maxlength: 200, "aria-label": label });
  // A search is still there on coming back from a page, but not once secrets are hidden.
  const sought = table.tabMemory(table.hidesSecrets ? "publicJournalSearch" : "journalSearch");
  words.value = sought.get() ?? "";
  words.placeholder = `${label}…`;
  const list = h("ul", { class: "index" });
  const outcome = h("p", { class: "aside", role: "status" });
  let [limit, shown] = [AT_ONCE, ""];
  const showMore = () => {
    limit += AT_ONCE;
    table.changed();
  };
  const more = button(t("journal.more"), showMore, { kind: "quiet" });

  const update = async () => {
    const [chosen, q] = [filter.read(), words.value.trim()];
    const query = { q, limit, kind: KINDS.includes(chosen) ? chosen : null };
    const wanted = JSON.stringify([table.threads.journalSeq, query, chosen]);
    if (wanted === shown) return;
    const found = await table.get(["journal"], { ...query, removed: chosen === REMOVED });
    shown = wanted;
    memory.set(chosen);
    sought.set(q);
    redraw(list, found.pages, (/** @type {Listed} */ page) => card(table, page));
    more.hidden = !found.more || Boolean(q);
    const nothing = t(q || chosen !== ALL ? "search.nothing" : "journal.empty");
    outcome.textContent = found.pages.length
      ? q && found.more
        ? t("journal.narrow")
        : ""
      : nothing;
  };
  await update();
  const write = linkButton(t("journal.new"), table.link("journal", NEW), { icon: "plus" });
  const screen = h(
    "div",
    { class: "stack journal-contents", oninput: () => table.changed() },
    h(
      "header",
      { class: "row" },
      h("h2", { class: "grow" }, t("screen.journal")),
      mayWrite(table) && write,
    ),
    words,
    filter.node,
    list,
    outcome,
    more,
    vaultSection(table, mayWrite(table)),
  );
  return table.followRemote(screen, update);
}

/**
 * @param {any} table
 * @param {Listed} page
 */
function card(table, page) {
  const { id, title, match } = page;
  const excerpt = match?.text && h("span", { class: "excerpt" }, match.text);
  return h(
    "li",
    null,
    h(
      "a",
      { class: ["index-card", page.done && "is-done"], href: table.link("journal", id) },
      h("b", null, title),
      " ",
      standing(table, page),
      excerpt && (match.marks.length ? marked(excerpt, [match]) : excerpt),
    ),
  );
}

/**
 * A page's kind, and who reads it.
 *
 * @param {any} table
 * @param {Listed} page
 */
export function standing(table, page) {
  const { kind, done, owner, shared } = page;
  const isOwn = owner === table.actor;
  const whose =
    owner && t(isOwn ? "journal.yours" : "journal.kept_by", { name: table.memberName(owner) });
  const sharing = t(isOwn || table.isGameMaster ? "journal.shared" : "journal.shared_with_you");
  const readers = shared ? sharing : (whose ?? t("journal.masters_only"));
  const state = kind === "quest" && t(done ? "journal.done" : "journal.open");
  return h(
    "span",
    { class: "aside" },
    [t(`journal.kind.${kind}`), state].filter(Boolean).join(" · "),
    " · ",
    page.public ? t("journal.public") : h("span", { class: "kept" }, icon("key"), " ", readers),
  );
}
