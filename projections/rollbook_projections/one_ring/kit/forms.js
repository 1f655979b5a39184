// How the frequent commands are arranged, and the lists that their fields offer.

import { stepper } from "../../forms/inputs.js";
import { allChips, aside, line, usually } from "../../forms/layout.js";
import { drawOdds } from "../../forms/odds.js";
import { choicesOf } from "../../forms/schema.js";
import { t } from "../../words.js";
import { favouring, folded, sheetMakers } from "./parts.js";

// What the button of a secret roll has in place of its skill.
const SECRET_SKILL = "*";

/** A roll: who and what, how hard, and the odds. Its options stay open when a button filled them in. */
function roll(stated, { makers, open = [] } = {}) {
  return (table, given) => {
    let target;
    return {
      fixed: Object.keys(given).filter((name) => ![...open, "bonus_dice", "secret"].includes(name)),
      makers: { tn: (spec) => (target = stepper(spec)), ...makers },
      // Left empty, the number is the usual one or the one that was called. The preview knows which.
      async preview(_, command) {
        const preview = await table.preview(command);
        if (target && !command.tn) target.input.placeholder = preview.facts.tn ?? "";
        return drawOdds(preview);
      },
      submit: t("roll"),
      layout: (field) => [
        line(field("hero", ...stated)),
        line(field("tn", "modifier", "extra_dice", "bonus_dice")),
        line(field("dice", "secret", "blind", "to")),
      ],
    };
  };
}

/** A weapon's name is not among the game's terms, so its roll keeps the command's title. */
function rollTitle(table, skill) {
  if (skill === SECRET_SKILL) return t("secret_roll");
  const { title, schema } = table.command("one_ring.roll");
  return choicesOf(schema.properties.skill).some(({ value }) => value === skill)
    ? table.term(skill)
    : title;
}

function foeFavourites(table) {
  const { skills } = table.command("one_ring.define_adversary").schema.properties;
  const armour = { value: "protection", label: table.term("armour") };
  return [armour, ...choicesOf(skills.propertyNames)];
}

export const forms = {
  "one_ring.roll": (table, given) => ({
    ...roll(["skill"])(table, given),
    ...(given.skill && { title: rollTitle(table, given.skill) }),
  }),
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
