// Sharing a page, and showing it to the table.

import { h } from "../../shared/dom.js";
import { menu } from "../forms/choices.js";
import { readersOf } from "../story/scenes.js";
import { titleOf } from "../story/threads.js";
import { refusal, submitButton, whileBusy } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { t } from "../words.js";

/**
 * @import { Page } from "./types.js"
 * @typedef {{ id: string, name: string, role?: string }} Member
 */

const EVERYONE = "*";

/**
 * A form that sends its commands in turn, and stops at one that is refused.
 *
 * @param {any} table
 * @param {{ title: string, subtitle: string, submit: string }} labels
 * @param {() => object[]} commands
 * @param {...unknown} content
 */
function openCommands(table, labels, commands, ...content) {
  const [problem, submit] = [refusal(), submitButton(labels.submit)];
  const send = async () => {
    for (const command of commands()) {
      const { error } = await table.send(command);
      if (error) return problem.show(error);
    }
    dialog.close();
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, send);
  };
  const form = h("form", { class: "stack", onsubmit }, content, problem.node, submit);
  const dialog = openDialog(/** @type {any} */ (labels), form);
}

/** @param {string[]} members */
function naming(members) {
  return members.includes(EVERYONE) ? { everyone: true } : { members };
}

/**
 * @param {any} table
 * @param {Page} page
 */
export function openSharing(table, { id: page, title, owner, shares = [] }) {
  /** @type {Member[]} */
  const members = table.members.filter(
    (/** @type {Member} */ { id, role }) => role !== "gm" && id !== owner,
  );
  const rows = [{ id: EVERYONE, name: t("journal.everyone") }, ...members].map(({ id, name }) => {
    const share = shares.find(({ member }) => member === id);
    const was = share && (share.edit ? "edit" : "read");
    const choice = menu({ schema: {}, label: name, required: true, value: was });
    return { id, was, choice };
  });
  const [everyone, ...others] = rows;
  /** @param {string} lowest */
  const access = (lowest) =>
    [undefined, "read", "edit"].map((value) => ({
      value,
      label: t(`journal.access.${value ?? lowest}`),
    }));
  const offerOthers = () => {
    for (const { choice } of others)
      choice.offer(access(everyone.choice.read() ? "as_everyone" : "none"));
  };
  everyone.choice.offer(access("none"));
  everyone.choice.node.addEventListener("input", offerOthers);
  offerOthers();
  const commands = () => {
    const lost = others.filter(({ was, choice }) => was && !choice.read()).map(({ id }) => id);
    // A public page can only be taken back from all, and is then shared afresh.
    const isReset = Boolean(everyone.was && (lost.length || !everyone.choice.read()));
    const given = rows.filter(
      ({ was, choice }) => choice.read() && (isReset || choice.read() !== was),
    );
    // Whoever has left has no row, and would get the page again on coming back.
    const gone = shares
      .map(({ member }) => member)
      .filter((id) => table.company.former_members[id]);
    const taken = isReset ? [EVERYONE] : everyone.was ? [] : [...lost, ...gone];
    return [
      ...(taken.length ? [{ type: "journal.unshare", page, ...naming(taken) }] : []),
      ...given.map(({ id, choice }) => ({
        type: "journal.share",
        page,
        ...naming([id]),
        edit: choice.read() === "edit",
      })),
    ];
  };
  openCommands(
    table,
    { title: t("journal.share"), subtitle: title, submit: t("journal.save") },
    commands,
    h("p", { class: "aside" }, t("journal.share_explained")),
    h("div", { class: "fields" }, ...rows.map(({ choice }) => choice.node)),
  );
}

/**
 * It goes to the scene in view, as a roll does.
 *
 * @param {any} table
 * @param {Page} page
 * @param {string} [picture] To show that alone.
 */
export function openShowing(table, page, picture) {
  const scene = table.threads.stage;
  /** @type {Member[]} */
  const listeners = table.members.filter(
    (/** @type {Member} */ { id, role }) =>
      role !== "gm" && id !== table.actor && (scene?.members?.includes(id) ?? true),
  );
  const blank = t(scene?.members ? "composer.whole_scene" : "composer.everyone");
  const audience = menu({ schema: {}, label: t("composer.audience"), blank });
  audience.offer(
    listeners.map(({ id, name }) => ({ value: id, label: t("composer.whisper", { name }) })),
  );
  const mayShare = !picture && page.may_share && !page.public;
  const share = h("input", { type: "checkbox", checked: mayShare });
  const commands = () => {
    const listener = audience.read();
    const description = picture && page.descriptions[picture];
    const shown = picture
      ? { pictures: [picture], descriptions: description ? { [picture]: description } : {} }
      : { page: page.id };
    const secrecy = listener && { secret: true, to: [listener] };
    const readers = listener
      ? [listener]
      : scene?.members
        ? listeners.map(({ id }) => id)
        : [EVERYONE];
    // Sharing again would take away their leave to edit.
    const added = readers.filter((id) => !page.shares?.some(({ member }) => member === id));
    const sharing = { type: "journal.share", page: page.id, ...naming(added) };
    return [
      { type: "story.post", ...shown, scene: scene?.id, ...secrecy },
      ...(share.checked && added.length ? [sharing] : []),
    ];
  };
  const title = t(picture ? "journal.show_picture" : "journal.show_page");
  openCommands(
    table,
    { title, subtitle: page.title, submit: t("journal.show") },
    commands,
    h("p", null, t(picture ? "journal.picture_explained" : "journal.show_explained")),
    scene &&
      h("p", null, t("journal.goes_to", { title: titleOf(scene) }), " ", readersOf(table, scene)),
    audience.node,
    mayShare && h("label", { class: "row" }, share, t("journal.also_share")),
  );
}
