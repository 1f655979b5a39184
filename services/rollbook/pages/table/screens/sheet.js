// Reading a sheet, and filling one in.

import { fill, h } from "../../shared/dom.js";
import { commandForm } from "../forms/command-form.js";
import { startingPoints } from "../saves/starting-points.js";
import { linkButton } from "../widgets/buttons.js";
import { sheetView } from "../widgets/sheet.js";
import { t } from "../words.js";

export function sheetScreen(table, id) {
  const view = sheetView(table, { playable: true });
  const absence = h("p", { class: "aside" });
  const screen = h("div", null, absence, view.node);
  view.node.hidden = true;
  return table.followRemote(screen, async () => {
    // On any other error, the sheet stays as it last stood until it can be read again.
    const sheet = await table
      .sheet(id)
      .catch((error) => (error.code === "not_found" ? null : Promise.reject(error)));
    if (sheet) view.show(sheet);
    view.node.hidden = !sheet;
    fill(absence, !sheet && t("sheet.absent"));
  });
}

export async function newSheetScreen(table) {
  const { type, subject, options } = table.kit.creation;
  const done = (reply, command) => (location.hash = table.link("sheet", command[subject]));
  const how = { ...(await options(table)), submit: t("sheet.save"), keep: true, done };
  const given = table.isGameMaster ? { type } : { type, player: table.actor };
  const bringIn = table.movesSheets && linkButton(t("saves.bring_in"), table.link("saves"));
  const [heading, form] = editor(t("sheet.new"), commandForm(table, given, how), bringIn);
  return [heading, table.movesSheets && startingPoints(table), form];
}

export async function editScreen(table, id) {
  const { type, subject, options } = table.kit.editing;
  const sheet = await table.sheet(id);
  const done = () => (location.hash = table.link("sheet", id));
  const how = { ...options(table, sheet), submit: t("sheet.save"), keep: true, done };
  return editor(sheet.name, commandForm(table, { type, [subject]: id }, how));
}

function editor(title, form, beside) {
  return [
    h("header", { class: "heading" }, h("h2", { class: "grow" }, title), beside),
    h("div", { class: "card editor" }, form),
  ];
}
