// The One Ring's second edition at the table. ../kits.js says what each export is for.

import { combat, combatForms } from "./combat.js";
import { councilForms, councilScreen, endeavourScreen } from "./councils.js";
import { companyScreen } from "./fellowship.js";
import { heroForms } from "./forms.js";
import { journeyForms, journeyScreen } from "./journey.js";
import { soloForms, tellingScreen } from "./solo.js";

export { references } from "../ring/combat.js";
export { board } from "../ring/ranks.js";
export { pendingTools } from "../ring/sheet-tools.js";
export { creation, editing } from "./editor.js";
export { panels, sheetTools } from "./sheet.js";

/** @param {any} table */
const hasHeroes = (table) => table.plays && table.company.heroes.length > 0;

export const buildsOn = ["ring"];

export const screens = [
  combat,
  {
    id: "journey",
    icon: "mountain",
    draw: journeyScreen,
    isLively: (/** @type {any} */ { journey }) => journey,
    isOffered: hasHeroes,
  },
  {
    id: "council",
    icon: "speech",
    draw: councilScreen,
    isLively: (/** @type {any} */ { council }) => council,
    isOffered: (/** @type {any} */ table) => table.isGameMaster && hasHeroes(table),
  },
  {
    id: "endeavour",
    icon: "banner",
    draw: endeavourScreen,
    isLively: (/** @type {any} */ { endeavour }) => endeavour,
    isOffered: () => false,
  },
  {
    id: "telling",
    icon: "die",
    draw: tellingScreen,
    isLively: () => false,
    isOffered: (/** @type {any} */ table) => table.plays && table.company.solo,
  },
  {
    id: "fellowship",
    icon: "hearth",
    draw: companyScreen,
    isLively: (/** @type {any} */ { phase }) => phase === "fellowship",
    isOffered: hasHeroes,
  },
];

export const forms = {
  ...heroForms,
  ...combatForms,
  ...journeyForms,
  ...councilForms,
  ...soloForms,
};

export const tools = [
  ["bell", "one_ring_2e.call_roll"],
  ["adjust", "one_ring_2e.adjust"],
  ["drop", "one_ring_2e.harm"],
  ["eye", "one_ring_2e.misdeed"],
  ["plus", "one_ring_2e.set_condition"],
  ["chain", "one_ring_2e.lay_condition"],
  ["moon", "one_ring_2e.rest"],
  ["hearth", "one_ring_2e.short_rest"],
  ["hourglass", "one_ring_2e.pass_time"],
  ["banner", "one_ring_2e.begin_endeavour"],
  ["eye", "one_ring_2e.adjust_eye"],
  ["book", "one_ring_2e.end_chapter"],
  ["die", "one_ring_2e.roll"],
];

export const replacedPanels = ["adversaries", "combat"];
export const pendingElsewhere = ["stance"];
