// Fits a form to what the gateway says is open: its choices, its starting values, and a warning.

import { fill, h } from "../../shared/dom.js";
import { capitalised } from "../words.js";
import { same } from "./schema.js";

/** @import { FieldOffer } from "../offers.js" */
/** @import { Fields, Form } from "./types.js" */

// One answer may change a value that the next depends on, but a game must not keep that up for ever.
export const MOST_ROUNDS = 6;
const LONGEST_VALUE = 4000;
const PRESS_MS = 50;

/**
 * Gives the place for the gateway's words about the form.
 *
 * @param {Form} form
 * @param {Fields} fields
 * @param {string[]} stated The fields whose value came with the command, and is left alone.
 * @param {(command: object) => object} [within] The command that carries the form's, if one does.
 */
export function advice(form, fields, stated, within = (command) => command) {
  const node = h("p", { class: "advice", role: "status" });
  /** @type {Record<string, FieldOffer>} */
  let before = {};
  /** @type {unknown} */
  let latest;
  let rounds = 0;

  // To learn which dice it takes the gateway plays the command through, so that is asked sparingly.
  const diceField = fields.controls.get("dice")?.node;
  const wantsDice = () => diceField && !diceField.closest("details:not([open])");
  diceField?.addEventListener("focusin", () => form.changed());

  form.watch(async ({ dice, note, ...command }) => {
    if (wantsDice()) command.dice = [];
    const brief = Object.entries(command).filter(([, value]) => isBrief(value));
    const asked = form.table.offers.about(within(Object.fromEntries(brief)));
    latest = asked;
    node.setAttribute("aria-busy", "true");
    const offer = await asked;
    // A chip that was replaced under a finger or a key would lose that press.
    while (node.closest("form")?.querySelector("input:active"))
      await new Promise((resolve) => setTimeout(resolve, PRESS_MS));
    if (asked !== latest) return;
    node.removeAttribute("aria-busy");
    if (!offer) return;
    const text = offer.closed ? capitalised(offer.closed) : offer.text;
    if (node.textContent !== (text ?? "")) fill(node, text);
    node.classList.toggle("closed", Boolean(offer.closed));
    if (offer.closed) return;

    const values = fields.read();
    for (const name of fields.controls.keys()) {
      const isSettled = stated.includes(name) || fields.touched.has(name);
      fit(fields, name, before[name] ?? {}, offer.fields?.[name] ?? {}, isSettled);
    }
    before = offer.fields ?? {};
    rounds = same(values, fields.read()) ? 0 : rounds + 1;
    if (rounds > 0 && rounds <= MOST_ROUNDS) form.changed();
  });
  return node;
}

/**
 * No choice depends on a page of notes, which could make the question too large to ask.
 *
 * @param {unknown} value
 */
function isBrief(value) {
  return JSON.stringify(value ?? null).length <= LONGEST_VALUE;
}

/**
 * @param {Fields} fields
 * @param {string} name
 * @param {FieldOffer} was
 * @param {FieldOffer} now
 * @param {boolean} isSettled
 */
function fit(fields, name, was, now, isSettled) {
  const { choices } = now;
  const control = fields.controls.get(name);
  if (!isSettled && !same(was.value, now.value)) {
    fields.remake(name, { value: now.value, choices });
  } else if (!same(was.choices, choices)) {
    if (choices && control?.offer) narrow(control, choices);
    else fields.remake(name, { value: control?.read(), choices });
  }

  if (was.hint !== now.hint) showHint(fields.controls.get(name)?.node, now.hint);

  if (now.unused) fields.unused.add(name);
  else if (!fields.unused.delete(name)) return;
  fields.controls.get(name)?.node?.classList.toggle("unused", Boolean(now.unused));
}

/**
 * @param {HTMLElement | null | undefined} field
 * @param {string} [hint]
 */
function showHint(field, hint) {
  field?.querySelector(":scope > .hint")?.remove();
  if (hint) field?.append(h("p", { class: "aside detail hint" }, hint));
}

/**
 * @param {import("./types.js").Control} control
 * @param {import("../offers.js").Choice[]} choices
 */
export function narrow(control, choices) {
  control.isNarrowed = true;
  control.offer?.(choices.map((each) => ({ ...each, label: capitalised(each.label) })));
}
