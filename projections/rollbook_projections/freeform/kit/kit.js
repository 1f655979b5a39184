// Freeform at the table. ../kits.js says what each export is for.

import { templatesScreen } from "./templates.js";

export { board } from "./board.js";
export { creation, editing } from "./editor.js";
export { forms, references } from "./forms.js";
export { playSheet, sheetTools } from "./sheet.js";

export const replacedPanels = ["order", "tables"];

export const screens = [
  {
    id: "templates",
    icon: "copy",
    draw: templatesScreen,
    isFor: (/** @type {any} */ table) => table.isGameMaster && table.plays,
  },
];

export const tools = [
  ["bell", "freeform.call_roll"],
  ["hourglass", "freeform.add_clock"],
  ["coins", "freeform.add_counter"],
  ["list", "freeform.write_table"],
];
