// The journal's screens, and what the story needs of it.

import { h } from "../../shared/dom.js";
import { plain } from "../ids.js";
import { linkButton } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { t } from "../words.js";
import { contentsScreen, mayWrite, NEW } from "./contents.js";
import { editorScreen } from "./editor.js";
import { characterNamed, pageScreen } from "./page.js";

export { complete } from "./completion.js";

/**
 * `journal`, `journal/ID`, `journal/ID/edit`, or `journal/+/TITLE` for a new page.
 *
 * @param {any} table
 * @param {string} [id]
 * @param {string} [more]
 */
export function journalScreen(table, id, more) {
  // While secrets are hidden, an editor would show those of an unsaved draft.
  const writes = mayWrite(table);
  if (!id || (id === NEW && !writes)) return contentsScreen(table);
  if (id === NEW) return editorScreen(table, null, decodeURIComponent(more ?? ""));
  return more === "edit" && writes ? editorScreen(table, id) : pageScreen(table, id);
}

/**
 * Goes where a link leads for this reader. Another's `[[Osmund|the masked man]]` must not unmask
 * him, whether by the reader's own notes on Osmund or by the title of a page to write.
 *
 * @param {any} table
 * @param {any} link
 */
export async function follow(table, link) {
  const [name, label] = [link.dataset.link, link.textContent];
  const author = link.closest("[data-actor]")?.dataset.actor ?? table.actor;
  const isMasked = author !== table.actor && !plain(label).includes(plain(name));
  const mayKnow = !isMasked || (table.isGameMaster && !table.hidesSecrets);
  const [page] = (await table.get(["journal"], { link: name.slice(0, 200) })).pages;
  const character = characterNamed(table, name);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (page && (mayKnow || [null, author].includes(page.owner)))
    location.hash = table.link("journal", page.id);
  else if (character) location.hash = table.link("sheet", character.id);
  else offerToWrite(table, mayKnow ? name : label);
}

/**
 * @param {any} table
 * @param {string} name
 */
function offerToWrite(table, name) {
  const href = table.link("journal", NEW, encodeURIComponent(name));
  const dialog = openDialog(
    { title: t("screen.journal") },
    h("p", null, t("journal.unwritten")),
    mayWrite(table) &&
      h("p", { onclick: () => dialog.close() }, linkButton(t("journal.write_it"), href)),
  );
}
