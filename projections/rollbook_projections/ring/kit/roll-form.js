// The form of a roll: who and what, how hard, and the odds.

import { stepper } from "../../forms/inputs.js";
import { drawOdds } from "../../forms/odds.js";
import { choicesOf } from "../../forms/schema.js";
import { t } from "../../words.js";

// What the button of a secret roll has in place of its skill.
const SECRET_SKILL = "*";

/**
 * Whatever the button filled in is fixed, but for the fields that stay `open`.
 *
 * @param {(field: (...names: string[]) => any[]) => any} layout
 * @param {{ makers?: object, open?: string[], draw?: (preview: any) => any }} [how]
 */
export function rollForm(layout, { makers, open = [], draw = drawOdds } = {}) {
  return (/** @type {any} */ table, /** @type {any} */ given) => {
    /** @type {any} */
    let target;
    return {
      fixed: Object.keys(given).filter((name) => ![...open, "secret"].includes(name)),
      makers: { tn: (/** @type {any} */ spec) => (target = stepper(spec)), ...makers },
      // Left empty, the number is the usual one or the one that was called. The preview knows which.
      async preview(/** @type {any} */ _, /** @type {any} */ command) {
        const preview = await table.preview(command);
        if (target && !command.tn) target.input.placeholder = preview.facts.tn ?? "";
        return draw(preview);
      },
      submit: t("roll"),
      layout,
    };
  };
}

/**
 * The same form, with its skill as the title if that is given and is one of the game's terms.
 *
 * @param {ReturnType<typeof rollForm>} form
 */
export function titledBySkill(form) {
  return (/** @type {any} */ table, /** @type {any} */ given) => {
    const { skill, type } = given;
    const known = choicesOf(table.command(type).schema.properties.skill);
    const isTerm = known.some((/** @type {any} */ { value }) => value === skill);
    const title = skill === SECRET_SKILL ? t("secret_roll") : isTerm && table.term(skill);
    return { ...form(table, given), ...(title && { title }) };
  };
}
