// Telling the story, aloud or in a whisper.

import { h } from "../../shared/dom.js";
import { menu } from "../forms/choices.js";
import { openForm } from "../forms/command-form.js";
import { iconButton, refusal, submitButton, whileBusy } from "../widgets/buttons.js";
import { t } from "../words.js";

const GAME_MASTERS = "*";

export function composer(table) {
  const problem = refusal();
  const submit = submitButton(t("composer.post"));
  const audience = menu({
    schema: {},
    label: t("composer.audience"),
    blank: t("composer.everyone"),
  });
  const onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  };
  const label = t("composer.story");
  const story = h("textarea", {
    rows: 2,
    required: true,
    "aria-label": label,
    placeholder: `${label}…`,
    onkeydown,
  });

  const listeners = () => [
    { value: GAME_MASTERS, label: t("composer.game_masters") },
    ...table.members
      .filter(({ id, role }) => id !== table.actor && role !== "gm")
      .map(({ id, name }) => ({ value: id, label: t("composer.whisper", { name }) })),
  ];
  // If its listener leaves the table, a whisper falls back to the game masters, never to everyone.
  const offerListeners = () => {
    const wasWhisper = audience.read() !== undefined;
    audience.offer(listeners());
    if (wasWhisper && audience.read() === undefined)
      audience.node.querySelector("select").selectedIndex = 1;
  };

  const post = async () => {
    const [note, listener] = [story.value, audience.read()];
    const secrecy = listener && { secret: true, to: listener === GAME_MASTERS ? [] : [listener] };
    problem.show(null);
    const reply = await table.send({ type: "story.post", note: note.trim(), ...secrecy });
    problem.show(reply.error);
    // Whatever was typed while the post was on its way stays.
    if (!reply.error && story.value.startsWith(note)) story.value = story.value.slice(note.length);
  };
  const form = h(
    "form",
    {
      class: "composer",
      oninput: () => form.classList.toggle("whispering", audience.read() !== undefined),
      onsubmit(event) {
        event.preventDefault();
        whileBusy(submit, post);
      },
    },
    story,
    problem.node,
    h(
      "div",
      { class: "row" },
      audience.node,
      iconButton("die", table.command("dice.roll").title, () =>
        openForm(table, { type: "dice.roll" }),
      ),
      submit,
    ),
  );
  return table.follow(form, offerListeners);
}
