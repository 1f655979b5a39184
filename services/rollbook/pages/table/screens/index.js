// Which screens a table has, and which one an address means.

import { h } from "../../shared/dom.js";
import { figuresScreen } from "../figures/screen.js";
import { receiptsScreen } from "../receipts/screen.js";
import { savesScreen } from "../saves/screen.js";
import { campaignScreen } from "../turns/screen.js";
import { explain, t } from "../words.js";
import { commandsScreen } from "./commands.js";
import { historyScreen } from "./history.js";
import { homeScreen } from "./home.js";
import { loadedLater } from "./later.js";
import { membersScreen } from "./members.js";
import { editScreen, newSheetScreen, sheetScreen } from "./sheet.js";

/**
 * @typedef {object} Place What the navigation shows of a screen.
 * @property {string} href
 * @property {string} label
 * @property {string} icon
 * @property {number} weight Where there is no room for all, the heaviest stay in sight.
 * @property {boolean} [lively] Something is under way there.
 * @property {{ unread: number, whispers: number }} [news]
 */

// `isFor(table)` says who may open a screen, and `isOffered(table)` whether it has a use yet.
const HOME = { id: "table", icon: "die", draw: homeScreen };
const SHARED = [
  { id: "journal", icon: "quill", draw: loadedLater("journal", "journalScreen") },
  { id: "map", icon: "map", draw: loadedLater("map", "mapScreen") },
  { id: "commands", icon: "list", draw: commandsScreen, isFor: (table) => table.plays },
  { id: "members", icon: "key", draw: membersScreen, isFor: (table) => table.isGameMaster },
  { id: "campaign", icon: "bell", draw: campaignScreen },
  { id: "history", icon: "hourglass", draw: historyScreen },
  { id: "receipts", icon: "seal", draw: receiptsScreen },
  { id: "sheet", draw: sheetScreen, isOffered: () => false },
  { id: "new", draw: newSheetScreen, isOffered: () => false },
  { id: "edit", draw: editScreen, isOffered: () => false },
  { id: "saves", draw: savesScreen, isOffered: () => false },
  {
    id: "figures",
    icon: "chart",
    draw: figuresScreen,
    isOffered: (table) => table.company.characters.length > 0,
  },
];
const WEIGHT = { always: 3, lively: 2, often: 1, seldom: 0 };

// Any wider, and the company is in sight beside every screen. See narrow.css.
const NARROW = matchMedia("(max-width: 1099px)");

function screensOf(table) {
  return [HOME, ...table.kit.screens, ...SHARED].filter(({ isFor }) => isFor?.(table) ?? true);
}

function ownCharacter(table) {
  return table.isGameMaster
    ? null
    : table.company.characters.findLast(({ player }) => player && player === table.actor);
}

/** A player starts at their sheet. */
export function firstPath(table) {
  const own = ownCharacter(table);
  return own ? ["sheet", own.id] : [HOME.id];
}

/** @returns {Place[]} */
export function placesOf(table) {
  const place = (path, icon, weight, more) => ({
    href: table.link(...path),
    label: t(`screen.${path[0]}`),
    icon,
    weight,
    ...more,
  });
  const own = ownCharacter(table);
  const { unread, whispers } = table.threads.all[0];
  const offer = ({ id, icon = "sheet", isLively, isOffered }) => {
    const lively = Boolean(isLively?.(table.company));
    if (lively) return place([id], icon, WEIGHT.lively, { lively });
    if (id === HOME.id) return place([id], icon, own ? WEIGHT.often : WEIGHT.always);
    return (isOffered?.(table) ?? true) && place([id], icon, WEIGHT.seldom);
  };
  return [
    place(["chronicle"], "book", WEIGHT.always, { news: { unread, whispers } }),
    own && place(["sheet", own.id], "sheet", WEIGHT.always),
    NARROW.matches && place(["company"], "company", WEIGHT.often),
    ...screensOf(table).map(offer),
  ].filter(Boolean);
}

export async function drawScreen(table, [id, ...rest]) {
  const screen = screensOf(table).find((each) => each.id === id) ?? HOME;
  try {
    return await screen.draw(table, ...rest);
  } catch (error) {
    if (!error.code) throw error;
    return h("p", { class: "refusal", role: "alert" }, explain(error));
  }
}
