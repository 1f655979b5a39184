// Searching the thread in view by its words, its author or its session; and the journal too.

import { fill, h } from "../../shared/dom.js";
import { menu } from "../forms/choices.js";
import { named } from "../forms/references.js";
import { sessionName } from "../shell/masthead.js";
import { iconButton, refusal, submitButton, whileBusy } from "../widgets/buttons.js";
import { t } from "../words.js";
import { turnTo } from "./scenes.js";
import { titleOf } from "./threads.js";

const MOST_PAGES = 6;

/**
 * The form, and the button that shows it.
 *
 * @param {any} table
 */
export function searching(table) {
  const { threads } = table;
  const words = h("input", { type: "search", "aria-label": t("search.words") });
  const author = menu({ schema: {}, label: t("search.author"), blank: t("search.anyone") });
  const session = menu({ schema: {}, label: t("search.session"), blank: t("search.any_session") });
  const submit = submitButton(t("search.find"));
  const outcome = h("p", { class: "aside", role: "status" });
  const pages = h("p", { class: "row" });
  const problem = refusal();
  let asked = 0;
  const findPages = async (/** @type {string} */ q) => {
    const turn = ++asked;
    fill(pages);
    /** @type {{ id: string, title: string }[]} */
    const found = q ? (await table.get(["journal"], { q, limit: MOST_PAGES })).pages : [];
    const links = found.map(({ id, title }) => h("a", { href: table.link("journal", id) }, title));
    if (turn === asked && links.length) fill(pages, t("search.pages"), links);
  };

  const find = async () => {
    const search = { q: words.value.trim(), actor: author.read(), session: session.read() };
    problem.show(null);
    const isEmpty = !Object.values(search).some(Boolean);
    findPages(search.q).catch(problem.show);
    await threads
      .open(threads.current.key, { search: isEmpty ? null : search })
      .catch(problem.show);
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, find);
  };
  /** @param {boolean} isShown */
  const show = (isShown) => {
    form.hidden = !isShown;
    opener.setAttribute("aria-expanded", String(isShown));
    (isShown ? words : opener).focus();
    if (!isShown && threads.search) turnTo(table, threads.current.key);
  };
  const opener = iconButton("search", t("search.title"), () => show(form.hidden));
  opener.setAttribute("aria-expanded", "false");
  const form = h(
    "form",
    {
      class: "search",
      role: "search",
      hidden: true,
      onsubmit,
      onchange: (/** @type {Event} */ { target }) => target !== words && find(),
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && show(false),
    },
    h("div", { class: "row" }, words, submit),
    h("div", { class: "row" }, author.node, session.node),
    problem.node,
    outcome,
    pages,
  );

  table.follow(form, () => {
    const { sessions, former_members } = table.company;
    const former = Object.entries(former_members).map(([id, name]) => ({ id, name }));
    author.offer(named([...table.members, ...former]));
    session.offer(
      sessions.map((/** @type {any} */ each) => ({ value: each.number, label: sessionName(each) })),
    );
    pages.hidden = !threads.search;
    session.node.hidden = sessions.length === 0;
    words.placeholder = t("search.in", { title: titleOf(threads.current) });
    const text = threads.search ? found(threads.chronicle) : "";
    if (outcome.textContent !== text) outcome.textContent = text;
  });
  return { form, opener };
}

/** @param {import("../chronicle.js").Chronicle} chronicle */
function found({ items, hasEarlier }) {
  if (items.length === 0) return t("search.nothing");
  return t(hasEarlier ? "search.found_latest" : "search.found", { count: items.length });
}
