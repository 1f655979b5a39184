// The combat screen, and how the commands of combat are arranged.

import { toggle } from "../../forms/inputs.js";
import { allChips, line } from "../../forms/layout.js";
import { linkButton } from "../../widgets/buttons.js";
import { t } from "../../words.js";
import { combatScreen } from "../ring/combat.js";
import { folded, records } from "../ring/parts.js";
import { rollForm } from "../ring/roll-form.js";
import { heroRoll } from "./forms.js";
import { partMakers } from "./parts.js";

/** @typedef {(...names: string[]) => any[]} Field */

/** @type {import("../ring/combat.js").Edition} */
const EDITION = {
  floor: "load",
  moves: {
    hero: ["attack", "combat_task", "protect", "set_orders", "use_ability", "drop_helm"],
    foe: ["foe_attack", "foe_ability", "foe_roll", "engage", "lay_condition", "adjust_foe"],
  },
  hasStance: (table, stance) => stance !== "skirmish" || table.company.house_rules.solo,
  tools: ["complicate"],
  bestiaryTools: (table) => linkButton(t("combat.paste"), table.link("saves"), { icon: "sheet" }),
};

export const combat = {
  id: "combat",
  icon: "swords",
  draw: (/** @type {any} */ table) => combatScreen(table, EDITION),
  isLively: (/** @type {any} */ company) => company.combat,
  isOffered: (/** @type {any} */ table) => table.isGameMaster && table.plays,
};

/** @param {any} spec */
const oneOf = (spec) => allChips({ ...spec, required: true });

/** @param {any} spec */
const spendsPoint = (spec) => toggle({ ...spec, label: t("combat.spend_point") });

/** @param {...string} stated */
function foeRoll(...stated) {
  /** @param {Field} field */
  const layout = (field) => [
    line(field("foe", ...stated)),
    line(field("hate", "extra_dice")),
    line(field("dice", "secret", "to")),
  ];
  return rollForm(layout, { makers: { hate: spendsPoint }, open: ["hate"] });
}

/** @param {any} table */
function adversaryForm(table) {
  const attacks = records(["name", "rank", "damage", "injury", "ranged", "special"], {});
  return {
    // Defining an id again rewrites its sheet, so a new one must not take an id that is in use.
    takenIds: () => table.company.adversaries.map((/** @type {any} */ { id }) => id),
    makers: { ...partMakers, weapons: attacks, armour: undefined },
    layout: (/** @type {Field} */ field) => [
      line(field("name", "large")),
      line(field("attribute_level", "endurance", "might", "hate", "resolve", "parry", "armour")),
      field("weapons", "abilities"),
      folded(t("editor.more"), field("protection", "effects", "notes")),
    ],
  };
}

export const combatForms = {
  "one_ring_2e.attack": heroRoll(["foe", "weapon", "hands", "icons"], {
    makers: { hands: oneOf },
    open: ["foe", "weapon"],
  }),
  "one_ring_2e.combat_task": heroRoll(["task", "skill", "foe", "item"], {
    makers: { task: allChips },
    open: ["task"],
  }),
  "one_ring_2e.protect": heroRoll(["companion", "skill"]),
  "one_ring_2e.foe_attack": foeRoll("hero", "weapon", "icons"),
  "one_ring_2e.foe_roll": foeRoll("skill", "tn"),
  "one_ring_2e.define_adversary": adversaryForm,
  "one_ring_2e.set_orders": () => ({
    makers: { icons: oneOf, knockback: oneOf, protection: oneOf },
  }),
  "one_ring_2e.begin_combat": () => ({
    makers: { opening: allChips },
    layout: (/** @type {Field} */ field) => [field("foes", "opening"), line(field("volleys"))],
  }),
};
