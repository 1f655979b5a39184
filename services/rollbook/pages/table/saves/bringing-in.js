// Choosing or pasting a saved file, seeing what it would bring, and accepting it.

import { campaignPath } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { menu } from "../forms/choices.js";
import { labelled } from "../forms/inputs.js";
import { refusal, tryButton } from "../widgets/buttons.js";
import { section } from "../widgets/display.js";
import { sheetView } from "../widgets/sheet.js";
import { t } from "../words.js";

const TYPING_PAUSE_MS = 300;
const MOST_SHOWN = 30;

/**
 * @typedef {object} Arrival
 * @property {string} id
 * @property {string} name
 * @property {{ player?: string } | null} command None for a sheet that is here already.
 * @property {string | null} remark
 * @property {object | null} display
 *
 * @typedef {{ holds: string, sheets: Arrival[], not_understood: string[] }} Arrivals
 */

/** @param {any} table */
export function bringingIn(table) {
  const draft = table.draft({ type: "saves" });
  const picker = h("input", { type: "file", accept: ".json,.txt,.md,.yaml,.yml,text/plain" });
  const pasted = h("textarea", { rows: 3, spellcheck: "false" }, draft.read());
  const player = playerMenu(table);
  const problem = refusal();
  const result = h("div", { class: "stack arrivals", "aria-live": "polite" });
  /** @type {unknown} */
  let latest;
  /** @type {number | undefined} */
  let pause;

  const show = async () => {
    const body = picker.files[0] ?? (pasted.value.trim() && new Blob([pasted.value]));
    const asked = body ? rehearse(table, body, { player: player.read() }) : Promise.resolve(null);
    latest = asked;
    const [arrivals, error] = await asked.then(
      (found) => [found, null],
      (cause) => [null, cause],
    );
    if (asked !== latest) return;
    problem.show(error);
    player.node.hidden = !table.isGameMaster || arrivals?.holds !== "character";
    fill(result, arrivals && drawArrivals(table, arrivals, () => accept(arrivals)));
  };

  /** @param {Arrivals} arrivals */
  const accept = async ({ holds, sheets }) => {
    for (const { command } of sheets) {
      const reply = command && (await table.send(command, { inScene: false }));
      if (reply?.error) {
        // What came in before this is now marked as here, and a taken id gives way to a free one.
        await show();
        return problem.show(reply.error);
      }
    }
    startOver();
    if (holds === "character") location.hash = table.link("sheet", sheets[0].id);
    else fill(result, h("p", { role: "status" }, t("saves.bestiary_came")));
  };

  const startOver = (kept = /** @type {HTMLElement | null} */ (null)) => {
    for (const input of [picker, pasted]) if (input !== kept) input.value = "";
    if (pasted.value) draft.keep(pasted.value);
    else draft.drop();
    latest = null;
    player.reset();
    problem.show(null);
    fill(result);
    clearTimeout(pause);
    if (kept) pause = setTimeout(show, kept === pasted ? TYPING_PAUSE_MS : 0);
  };
  picker.addEventListener("change", () => startOver(picker));
  pasted.addEventListener("input", () => startOver(pasted));
  player.node.addEventListener("input", () => {
    fill(result);
    show();
  });
  show();

  return [
    h(
      "section",
      { class: "card stack" },
      h("p", { class: "aside" }, t("saves.about_bringing")),
      h(
        "div",
        { class: "fields" },
        labelled({ label: t("saves.file"), hint: null }, "whole", picker),
        labelled({ label: t("saves.paste"), hint: null }, "whole", pasted),
        player.node,
      ),
      problem.node,
    ),
    result,
  ];
}

/**
 * @param {any} table
 * @param {Blob} body
 * @param {{ name?: string, player?: string }} given
 * @returns {Promise<Arrivals>}
 */
export async function rehearse(table, body, given) {
  const query = { language: table.eyes.language, as: table.actor, ...given };
  const path = campaignPath(table.id, "arrivals");
  return (await table.api.request("POST", path, { query, body })).json();
}

/**
 * A player's own character is theirs without saying, so only a game master is asked.
 *
 * @param {any} table
 */
export function playerMenu(table) {
  /** @type {{ id: string, name: string, role: string }[]} */
  const members = table.members;
  const players = members.filter(({ role }) => role !== "spectator");
  const { node, read } = menu(
    { schema: {}, label: t("saves.player"), blank: t("saves.no_player") },
    players.map(({ id, name }) => ({ value: id, label: name })),
  );
  const reset = () => {
    node.hidden = true;
    node.querySelector("select").selectedIndex = 0;
  };
  reset();
  return { node, read, reset };
}

/**
 * @param {any} table
 * @param {Arrivals} arrivals
 * @param {() => Promise<unknown>} accept
 */
function drawArrivals(table, { holds, sheets, not_understood }, accept) {
  const coming = sheets.filter(({ command }) => command);
  const shown = sheets.filter(({ display }) => display).slice(0, MOST_SHOWN);
  const listed = sheets.filter((each) => each.remark || !shown.includes(each));
  const label =
    sheets.length === 1
      ? t("saves.accept_character", { name: sheets[0].name })
      : t("saves.accept_bestiary", { count: coming.length });
  return [
    not_understood.length > 0 && section(t("saves.not_understood"), listOf(not_understood)),
    holds === "bestiary" &&
      listed.length > 0 &&
      section(t("saves.bestiary"), listOf(listed.map(({ name, remark }) => remark ?? name))),
    shown.map((each) => drawSheet(table, each)),
    coming.length > 0 && h("footer", null, tryButton(label, accept, { kind: "primary" })),
  ];
}

/**
 * @param {any} table
 * @param {Arrival} arrival
 */
function drawSheet(table, arrival) {
  const view = sheetView(table, { playable: false });
  view.show({ ...arrival, player: arrival.command?.player });
  return view.node;
}

/** @param {string[]} lines */
function listOf(lines) {
  return h(
    "ul",
    { class: "lines" },
    lines.map((line) => h("li", null, line)),
  );
}
