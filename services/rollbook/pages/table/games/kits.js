// A kit is a game's purpose-made controls. A game with none is played with generated forms.
// It lies in the game's own package, and the gateway serves it from GAME/ beside this file.

import { subjectOf } from "../forms/schema.js";
import { loadStyles } from "../screens/later.js";
import { formButton } from "../widgets/actions.js";
import { linkButton } from "../widgets/buttons.js";
import { t } from "../words.js";

/** What a kit may export from its `kit.js`, and what stands in for whatever it leaves out. */
const PLAIN = {
  /** Where its `wording/` is. Filled in here. */
  folders: [],
  /** The names of the shared kits whose labels it uses. */
  buildsOn: [],
  /**
   * Screens of its own: `{ id, icon, draw(table), isLively(company), isOffered(table) }`, named by
   * the label `screen.ID`. One that is lively is always offered.
   */
  screens: [],
  /** By command type, `(table, given) => options` for `commandForm`. */
  forms: {},
  /** By `x-refers`, `(table, values) => [{ value, label }]`, or a promise of it. */
  references: {},
  /** The game master's frequent commands: `[icon, type]`. */
  tools: [],
  /** `(table, character) => [element]`: the buttons above a sheet. */
  sheetTools: commandsAbout,
  /** `(table) => [element]`: the game master's buttons under what is pending. */
  pendingTools: () => [],
  /** The kinds of pending item that are answered on its screens, and not in the tray. */
  pendingElsewhere: [],
  /** By panel id, `(panel, how) => element`, in place of the plain panel. */
  panels: {},
  /** `(table, character) => element`: in place of a sheet's panels, for whoever may play it. */
  playSheet: null,
  /** The ids of the company's panels that its own screens and `board` show better. */
  replacedPanels: [],
  /** `(table) => element`: shown on the table's first screen. */
  board: () => null,
  // A kit may also export `creation` and `editing`, the commands that make and edit a character:
  // `{ type, subject, options(table, sheet) }`. `subject` is the field with the character's id, and
  // `options` are for `commandForm`. `plainEditors` stands in for those.
};

/** A button for each of the game's commands that must name a character. */
function commandsAbout(table, character) {
  return table.game.commands.map(({ type, schema, shared }) => {
    const subject = !shared && subjectOf(schema);
    if (type === table.kit.editing?.type)
      return linkButton(t("sheet.edit"), table.link("edit", character), { icon: "quill" });
    return subject && formButton(table, { type, [subject]: character });
  });
}

export async function loadKit(game) {
  const address = new URL(`${game}/kit.js`, import.meta.url);
  const found = await fetch(address);
  if (found.status === 404) return { ...PLAIN, isPlain: true };
  await found.blob();
  const [kit] = await Promise.all([import(address), loadKitStyles(game)]);
  const folders = [...(kit.buildsOn ?? []), game].map((name) => `games/${name}/`);
  return { ...PLAIN, ...kit, isPlain: !kit.forms, folders };
}

export function loadKitStyles(game) {
  return loadStyles(new URL(`${game}/kit.css`, import.meta.url).href);
}
