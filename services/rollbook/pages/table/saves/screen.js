// Taking sheets along to another campaign, and bringing them in from a file.

import { h } from "../../shared/dom.js";
import { save } from "../screens/downloads.js";
import { tryButton } from "../widgets/buttons.js";
import { section } from "../widgets/display.js";
import { t } from "../words.js";
import { bringingIn } from "./bringing-in.js";
import { keeping, startingPoints } from "./starting-points.js";

/**
 * @param {any} table
 * @param {string} [character] Whom to take along. With nobody, the screen brings sheets in.
 */
export function savesScreen(table, character) {
  if (character) {
    const route = ["characters", character, "saved"];
    return [
      h("h2", null, table.nameOf(character)),
      takingAlong(table, "character", route, `${character}.json`),
      table.isGameMaster && keeping(table, character),
    ];
  }
  const hasBestiary = table.isGameMaster && !table.hidesSecrets;
  return [
    h("h2", null, t("saves.bring_in")),
    table.plays && bringingIn(table),
    table.plays && startingPoints(table),
    hasBestiary &&
      takingAlong(table, "bestiary", ["bestiary", "saved"], `${table.id}-bestiary.json`),
  ];
}

/**
 * @param {any} table
 * @param {"character" | "bestiary"} what
 * @param {string[]} route
 * @param {string} fileName
 */
function takingAlong(table, what, route, fileName) {
  const download = () => save(table, route, {}, fileName);
  return section(
    t("saves.take_along"),
    h("p", { class: "aside" }, t(`saves.about_${what}`)),
    tryButton(t(`saves.save_${what}`), download, { icon: "download" }),
  );
}
