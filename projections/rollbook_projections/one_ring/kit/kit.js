// The One Ring at the table. ../kits.js says what each export is for.

import { combatScreen } from "../ring/combat.js";
import { encounterScreen } from "./encounter.js";
import { companyScreen } from "./fellowship.js";
import { journeyScreen } from "./journey.js";

export { creation, editing } from "./editor.js";
export { references } from "../ring/combat.js";
export { forms } from "./forms.js";
export { board } from "../ring/ranks.js";
export { pendingTools } from "../ring/sheet-tools.js";
export { panels, sheetTools } from "./sheet.js";

// Only a game master begins a combat or an encounter. A hero has a role and Hope at any time.
const hasHeroes = (table) => table.plays && table.company.heroes.length > 0;
const mayBegin = (table) => table.isGameMaster && hasHeroes(table);

export const buildsOn = ["ring"];

const MOVES = {
  hero: ["attack", "combat_task", "use_ability", "protect", "drop_helm"],
  foe: ["foe_attack", "foe_ability", "foe_roll", "engage", "lay_condition", "adjust_foe"],
};

export const screens = [
  {
    id: "journey",
    icon: "mountain",
    draw: journeyScreen,
    isLively: ({ journey }) => journey,
    isOffered: hasHeroes,
  },
  {
    id: "combat",
    icon: "swords",
    draw: (table) => combatScreen(table, { moves: MOVES, floor: "fatigue" }),
    isLively: ({ combat }) => combat,
    isOffered: mayBegin,
  },
  {
    id: "encounter",
    icon: "speech",
    draw: encounterScreen,
    isLively: ({ encounter }) => encounter,
    isOffered: mayBegin,
  },
  {
    id: "fellowship",
    icon: "hearth",
    draw: companyScreen,
    isLively: ({ phase }) => phase === "fellowship",
    isOffered: hasHeroes,
  },
];

export const tools = [
  ["bell", "one_ring.call_roll"],
  ["adjust", "one_ring.adjust"],
  ["drop", "one_ring.set_condition"],
  ["chain", "one_ring.lay_condition"],
  ["moon", "one_ring.rest"],
  ["hearth", "one_ring.short_rest"],
  ["hourglass", "one_ring.pass_time"],
  ["coins", "one_ring.share_treasure"],
  ["seal", "one_ring.award_mark"],
  ["book", "one_ring.end_chapter"],
  ["die", "one_ring.roll"],
  ["eye", "one_ring.foe_roll"],
];

export const replacedPanels = ["adversaries", "combat", "encounter", "journey"];
export const pendingElsewhere = ["stance"];
