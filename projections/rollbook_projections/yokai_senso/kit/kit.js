// Yôkai Sensô at the table. ../kits.js says what each export is for.

import { formButton } from "../../widgets/actions.js";
import { linkButton } from "../../widgets/buttons.js";
import { t } from "../../words.js";

export { creation, editing } from "./editor.js";
export { forms, references } from "./forms.js";
export { board, panels } from "./scene.js";

export const replacedPanels = ["scene"];

export const tools = [
  ["bell", "yokai_senso.impose"],
  ["sheet", "yokai_senso.start_activity"],
  ["hourglass", "yokai_senso.pass_time"],
  ["chain", "yokai_senso.hinder"],
  ["adjust", "yokai_senso.adjust"],
];

export function sheetTools(table, character) {
  const tool = (icon, type) =>
    formButton(table, { type: `yokai_senso.${type}`, character }, { icon });
  return [
    tool("hourglass", "start_activity"),
    tool("adjust", "adjust"),
    tool("chain", "hinder"),
    tool("close", "withdraw_edit"),
    linkButton(t("sheet.edit"), table.link("edit", character), { icon: "quill" }),
  ];
}
