// Telling the story, aloud or in a whisper.

import { h } from "../../shared/dom.js";
import { menu } from "../forms/choices.js";
import { openForm } from "../forms/command-form.js";
import { attachments } from "../story/attachments.js";
import { formattingBar } from "../story/formatting.js";
import { completing } from "../story/links.js";
import { postDice } from "../story/post-dice.js";
import { previewButton } from "../story/preview.js";
import { readersOf, turnTo } from "../story/scenes.js";
import { ASIDE, EVERYTHING, MAIN } from "../story/threads.js";
import { voices } from "../story/voice.js";
import { iconButton, refusal, submitButton, whileBusy } from "../widgets/buttons.js";
import { t } from "../words.js";

const GAME_MASTERS = "*";

export function composer(table, thread) {
  const isAside = thread.key === ASIDE;
  const problem = refusal();
  const submit = submitButton(t("composer.post"));
  const draft = thread.key === MAIN ? table.draft("story") : table.draft("story", thread.key);
  const kept = draft.read() ?? {};
  const audience = menu({
    schema: {},
    value: kept.listener,
    label: t("composer.audience"),
    blank: t(thread.members ? "composer.whole_scene" : "composer.everyone"),
  });
  const voice = isAside ? null : voices(table, kept);
  const pictures = attachments(table, kept, problem.show);
  const onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  };
  const onpaste = (event) => {
    const { files, types } = event.clipboardData;
    // A word processor sends a picture of the text along with it.
    if (files.length && !types.includes("text/plain")) pictures.add([...files]);
  };
  const label = isAside ? t("composer.aside") : t("composer.story");
  const story = h("textarea", {
    rows: 1,
    "aria-label": label,
    placeholder: `${label}…`,
    onkeydown,
    onpaste,
  });
  completing(story).value = kept.note ?? "";
  const dice = postDice(table, story);

  const listeners = () => [
    { value: GAME_MASTERS, label: t("composer.game_masters") },
    ...table.members
      .filter(({ id, role }) => id !== table.actor && role !== "gm")
      .filter(({ id }) => thread.members?.includes(id) ?? true)
      .map(({ id, name }) => ({ value: id, label: t("composer.whisper", { name }) })),
  ];
  // If its listener leaves the table, a whisper falls back to the game masters, never to everyone.
  let isWhisper = kept.listener !== undefined;
  const offerListeners = () => {
    audience.offer(listeners());
    if (isWhisper && audience.read() === undefined)
      audience.node.querySelector("select").selectedIndex = 1;
    showReaders();
  };
  const secrecy = () => {
    const listener = audience.read();
    return listener && { secret: true, to: listener === GAME_MASTERS ? [] : [listener] };
  };
  const edited = () => {
    isWhisper = audience.read() !== undefined;
    showReaders();
    dice.refresh();
    const written = { note: story.value, listener: audience.read(), ...pictures.read() };
    const spoken = voice?.forDraft();
    if (story.value || isWhisper || written.pictures.length || spoken?.voice)
      draft.keep({ ...written, ...spoken });
    else draft.drop();
  };

  const post = async () => {
    if (!(await pictures.arrived())) return;
    const [note, sent] = [story.value, pictures.read()];
    problem.show(null);
    if (!note.trim() && !sent.pictures.length) return story.focus();
    const reply = await table.send({
      type: "story.post",
      note: note.trim() || undefined,
      markdown: true,
      ...sent,
      dice: dice.read(),
      scene: thread.id,
      aside: isAside,
      ...voice?.forPost(),
      ...secrecy(),
    });
    problem.show(reply.error);
    if (reply.error) return;
    // Whatever was typed while the post was on its way stays.
    if (story.value.startsWith(note)) story.value = story.value.slice(note.length);
    pictures.drop(sent.pictures);
    dice.clear();
    edited();
    const { chronicle, current } = table.threads;
    if (chronicle.hasLater) turnTo(table, current.key, { at: reply.seq });
  };
  const readers = h("p", { class: ["destination", thread.members && "limited"] });
  const showReaders = () => {
    form.classList.toggle("whispering", isWhisper);
    // A narrow menu cuts the listener's name short.
    const listener = listeners().find(({ value }) => value === audience.read());
    readers.textContent = listener?.label ?? destination(table, thread);
  };
  const form = h(
    "form",
    {
      class: "composer",
      oninput: edited,
      // Not by `:focus-within`: Safari takes the focus away before a tap on a button lands.
      onfocusin: ({ target }) => target === story && form.classList.add("in-use"),
      onsubmit(event) {
        event.preventDefault();
        whileBusy(submit, post);
      },
    },
    readers,
    formattingBar(story, previewButton(table, story, problem.show)),
    voice?.stranger,
    h(
      "div",
      { class: "row writing" },
      story,
      iconButton("die", table.command("dice.roll").title, () =>
        openForm(table, { type: "dice.roll", ...secrecy() }, { fixed: ["type"] }),
      ),
    ),
    dice.node,
    pictures.node,
    problem.node,
    h("div", { class: "row sending" }, voice?.menu, audience.node, pictures.opener, submit),
  );
  return table.follow(form, offerListeners);
}

/** Who will read a post, wherever that could be a surprise. */
function destination(table, thread) {
  const { current, scenes } = table.threads;
  if (thread.members) return readersOf(table, thread);
  const isAmongScenes = current.key === EVERYTHING && scenes.some(({ open }) => open);
  return isAmongScenes ? t("composer.to_main") : "";
}
