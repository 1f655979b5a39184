// The form of any command, generated from its schema and arranged by whoever knows better.

import { fill, h } from "../../shared/dom.js";
import { button, submitButton, whileBusy } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { t } from "../words.js";
import { advice, MOST_ROUNDS } from "./advice.js";
import { menu, several } from "./choices.js";
import { Edits } from "./edits.js";
import { moveOnAtEnter } from "./enter.js";
import { faults } from "./faults.js";
import { fieldsOf, nameFirst } from "./fields.js";
import { faces, prose } from "./inputs.js";
import { aside } from "./layout.js";
import { oddsPanel } from "./odds.js";
import { named, offering } from "./references.js";
import { descriptionOf, subjectOf } from "./schema.js";
import { sharedForm } from "./shared-forms.js";

const UNFINISHED = ":is(input, select, textarea):invalid:not(.unused *)";

const ENVELOPE_MAKERS = {
  dice: faces,
  note: prose,
  to(spec, form) {
    const others = (table, { secret }) =>
      named(table.members.filter(({ id, role }) => secret && role !== "gm" && id !== table.actor));
    return offering(several({ ...spec, label: t("form.also_seen_by") }), form, others);
  },
};

function ownCharacter(spec, form) {
  return offering(menu(spec), form, (table) =>
    named(table.company.characters.filter((each) => table.actsFor(each))),
  );
}

/**
 * `given` is a command, or the start of one. The game's kit, and then `overrides`, may set:
 *
 * - `fixed`: the fields that get no control. By default those given, but for lists and objects.
 * - `values`: what the other fields start as. `makers`: controls of its own, by field.
 * - `layout(field)`: what is in sight. `field(...names)` gives their elements, and those
 *   that it is not asked for go under "More options".
 * - `preview`: whether to show the odds. `shape(command, changes)`: a last change before it is sent.
 *   `changes` has what was changed since the form opened, with `null` for what was emptied.
 *   A third argument has what the fields held then.
 * - `title`, `submit`: wording. `keep`: whether the form stays filled in once it is accepted.
 * - `within(command)`: the command that carries this one, which is then played later.
 * - `takenIds()`: what an id made from a name must avoid. `done(reply, command)`.
 *
 * What is typed is kept as a draft and handed back as each control's `spec.value`, so a maker must
 * start from that, and accept whatever its own `read` gives.
 */
export function commandForm(table, given, overrides) {
  const options = optionsFor(table, given, overrides);
  const holder = h("div", { class: "command" });
  const start = () => fill(holder, build(table, given, options, { accepted, start }));
  const accepted = (reply, command) => {
    holder.dispatchEvent(new Event("accepted", { bubbles: true }));
    options.done?.(reply, command);
    if (options.keep) return;
    const hadFocus = holder.contains(document.activeElement);
    start();
    if (hadFocus) holder.closest("[tabindex]").focus({ preventScroll: true });
  };
  return start();
}

export function openForm(table, given, overrides) {
  const { title, subtitle, done: next } = optionsFor(table, given, overrides);
  const done = (...result) => {
    dialog.close();
    next?.(...result);
  };
  const form = commandForm(table, given, { ...overrides, keep: true, done });
  const dialog = openDialog({ title, subtitle }, form);
  // Words outlast a dialog that is closed. Mere settings do not, or they would reach a later roll.
  let hasWords = Boolean(table.draft(given).read());
  dialog.addEventListener("input", ({ target }) => {
    hasWords ||= target.matches("textarea, [type=text]:not([data-field=dice] *)");
  });
  dialog.addEventListener("close", () => hasWords || table.draft(given).drop());
}

export function optionsFor(table, given, overrides) {
  const { title, schema } = table.command(given.type);
  const subject = given[subjectOf(schema)];
  const tailored = table.kit.forms[given.type] ?? sharedForm(table, given.type);
  return {
    title,
    submit: title,
    subtitle: subject && table.nameOf(subject),
    fixed: Object.keys(given).filter((name) => typeof given[name] !== "object"),
    takenIds: () => table.company.characters.map(({ id }) => id),
    preview: table.kit.isPlain && subject && "if_any",
    ...tailored?.(table, given),
    ...overrides,
  };
}

function build(table, given, options, { accepted, start }) {
  const { schema, who, can_be_secret, shared } = table.command(given.type);
  const own = Object.keys(schema.properties).filter(
    (name) => !schema.properties[name]["x-envelope"],
  );
  const { within } = options;
  const envelope = [
    table.company.house_rules.table_dice && "dice",
    ...(can_be_secret ? ["secret", "to"] : []),
    "note",
  ].filter(() => !within);
  const names = [...new Set([...own, ...envelope])].filter(
    (name) => name && !options.fixed.includes(name),
  );
  const fixed = Object.fromEntries(Object.entries(given).filter(([name]) => !names.includes(name)));
  const forEnvelope = Object.entries(ENVELOPE_MAKERS).filter(([name]) => !own.includes(name));
  const makers = {
    ...Object.fromEntries(forEnvelope),
    ...(who === "owner" && { [subjectOf(schema)]: ownCharacter }),
    ...options.makers,
  };

  const watchers = [];
  let settling;
  const form = {
    table,
    watch: (watcher) => watchers.push(watcher),
    changed() {
      const values = { ...fixed, ...fields.read() };
      settling = Promise.all(watchers.map((watcher) => watcher(values)));
    },
    edited() {
      edits.keep();
      form.changed();
    },
    isDrafting: false,
    cited: new Set(),
    takenIds: options.takenIds,
  };
  const draft = table.draft(given);
  const restored = draft.read()?.values;
  const values = restored ?? { ...options.values, ...given };
  const fields = fieldsOf(schema, names, form, { values, makers });
  const edits = new Edits(form, fields, draft);
  const shape = options.shape ?? ((command) => command);
  const read = () => shape({ ...fixed, ...fields.read() }, edits.changes, edits.start);

  const unplaced = new Map(fields.controls);
  const field = (...wanted) =>
    wanted.map((name) => {
      const node = unplaced.get(name)?.node;
      unplaced.delete(name);
      return node;
    });
  const description = descriptionOf(schema);
  const usual = nameFirst(own).filter((name) => name !== fields.newId);
  const inSight = options.layout?.(field) ?? [description && aside(description), field(...usual)];
  const rest = h("div", { class: "fields explained" }, field(...unplaced.keys()));
  const odds = options.preview && oddsPanel(table, options.preview);
  // A character can pass into other hands while the form is open, as a mad hero does.
  const isAnothers = (values) =>
    table.company.characters.some(
      ({ id, player, taken_over }) =>
        id === values[subjectOf(schema)] && !table.actsFor({ player: taken_over ? null : player }),
    );
  const hasOdds = (values) => !node.querySelector(UNFINISHED) && !isAnothers(values);
  if (odds) form.watch((values) => odds.show(hasOdds(values) ? read() : null));

  const problem = faults();
  const submit = submitButton(options.submit);
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, async () => {
      problem.show(null);
      // Choices and starting values may still be on their way, and each may bring on others.
      for (let round = 0, seen; seen !== settling && round <= MOST_ROUNDS; round++)
        await (seen = settling);
      if (!problem.check(node)) return;
      const command = read();
      const reply = await table.send(within?.(command) ?? command);
      problem.show(reply.error);
      if (reply.error) return;
      edits.forget();
      accepted(reply, command);
    });
  };
  const startAgain = () => {
    edits.forget();
    start().querySelector("input, select, textarea")?.focus();
  };
  const node = h(
    "form",
    {
      class: "stack",
      "aria-label": options.title,
      novalidate: true,
      onsubmit,
      oninput: form.edited,
      onkeydown: moveOnAtEnter,
    },
    restored &&
      h(
        "div",
        { class: "row advice" },
        h("p", { class: "grow" }, t("form.restored")),
        button(t("form.start_again"), startAgain, { kind: "quiet" }),
      ),
    h("div", { class: ["fields", !options.layout && "explained"] }, inSight),
    odds?.node,
    !shared && advice(form, fields, Object.keys(given), within),
    rest.children.length > 0 &&
      h("details", { class: "more" }, h("summary", null, t("form.more_options")), rest),
    h("footer", null, problem.node, submit),
  );
  return table.follow(node, form.changed);
}
