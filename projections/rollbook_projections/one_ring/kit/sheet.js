// A hero's sheet: the skills under their attributes, and the buttons above them.

import { sheetToolsWith } from "../ring/sheet-tools.js";
import { skillsPanel } from "../ring/skills.js";

export const panels = { skills: skillsPanel };

export const sheetTools = sheetToolsWith([
  ["adjust", "adjust"],
  ["hearth", "draw_hope"],
  ["seal", "invoke_trait"],
  ["plus", "treat"],
  ["banner", "set_orders"],
]);
