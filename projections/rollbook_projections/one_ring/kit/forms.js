// How the frequent commands are arranged, and the lists that their fields offer.

import { allChips, aside, line, usually } from "../../forms/layout.js";
import { choicesOf } from "../../forms/schema.js";
import { t } from "../../words.js";
import { favouring, folded } from "../ring/parts.js";
import { rollForm, titledBySkill } from "../ring/roll-form.js";
import { armsIn, sheetMakers } from "./parts.js";

function roll(stated, { makers, open = [] } = {}) {
  const layout = (field) => [
    line(field("hero", ...stated)),
    line(field("tn", "modifier", "extra_dice", "bonus_dice")),
    line(field("dice", "secret", "blind", "to")),
  ];
  return rollForm(layout, { makers, open: [...open, "bonus_dice"] });
}

function foeFavourites(table, values) {
  const { skills } = table.command("one_ring.define_adversary").schema.properties;
  const armour = { value: "protection", label: table.term("armour") };
  return [armour, ...choicesOf(skills.propertyNames), ...armsIn(table, values)];
}

export const forms = {
  "one_ring.roll": titledBySkill(roll(["skill"])),
  "one_ring.prepare": roll([]),
  "one_ring.treat": roll(["patient"], { open: ["patient"] }),
  "one_ring.introduce": roll(["skill", "spokesman"], { open: ["skill"] }),
  "one_ring.attack": roll(["foe", "weapon", "hands", "called_shot"], { open: ["foe"] }),
  "one_ring.combat_task": roll(["task", "skill", "foe"], {
    makers: { task: allChips },
    open: ["task"],
  }),
  "one_ring.foe_attack": roll(["foe", "weapon", "hands", "called_shot"], { open: ["foe"] }),
  "one_ring.foe_roll": roll(["foe", "skill"]),
  "one_ring.call_roll": (table) => ({
    makers: { tn: usually(table.company.house_rules.target_number) },
    layout: (field) => [
      field("skill", "tn"),
      line(field("heroes"), aside(t("call.everyone"))),
      line(field("test", "shadow", "secret", "blind", "to")),
    ],
  }),
  "one_ring.adjust": () => ({
    layout: (field) => [
      field("hero", "reason"),
      line(
        field(
          "endurance",
          "hope",
          "shadow",
          "fatigue",
          "treasure",
          "standing",
          "advancement",
          "experience",
        ),
      ),
    ],
  }),
  "one_ring.set_condition": () => ({ makers: { condition: allChips } }),
  "one_ring.resolve_hazard": () => ({
    layout: (field) => field("role", "consequence", "tn", "dice"),
  }),
  "one_ring.end_madness": () => ({ layout: (field) => field("hero", "flaw") }),
  "one_ring.advance": () => ({ makers: { raise: allChips } }),
  "one_ring.undertake": () => ({ makers: { undertaking: allChips } }),
  "one_ring.begin_combat": () => ({
    makers: { opening: allChips },
    layout: (field) => [field("foes", "opening"), line(field("volleys"))],
  }),
  "one_ring.define_adversary": (table) => ({
    // Defining an id again rewrites its sheet, so a new one must not take an id that is in use.
    takenIds: () => table.company.adversaries.map(({ id }) => id),
    makers: { ...sheetMakers, favoured_skills: favouring(foeFavourites) },
    layout: (field) => [
      line(field("name")),
      line(field("attribute_level", "endurance", "hate", "parry", "shield", "armour")),
      field("weapons", "abilities"),
      folded(t("editor.foe_skills"), field("skills", "favoured_skills")),
    ],
  }),
};
