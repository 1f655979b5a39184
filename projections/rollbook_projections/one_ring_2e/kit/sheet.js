// A hero's sheet: its ranks, and the buttons above it.

import { sheetToolsWith } from "../ring/sheet-tools.js";
import { rankedPanel, skillsPanel } from "../ring/skills.js";

export const panels = { skills: skillsPanel, proficiencies: rankedPanel };

export const sheetTools = sheetToolsWith([
  ["adjust", "adjust"],
  ["seal", "spend_icon"],
  ["company", "support"],
  ["hearth", "draw_hope"],
  ["plus", "treat"],
  ["speech", "sing"],
  ["eye", "bout_of_madness"],
  ["veil", "harden_will"],
  ["banner", "milestone"],
]);
