// Making a new sheet from one that the campaign keeps as a starting point.

import { campaignPath } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { openForm } from "../forms/command-form.js";
import { text } from "../forms/inputs.js";
import { button, refusal, submitButton, tryButton, whileBusy } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { section } from "../widgets/display.js";
import { t } from "../words.js";
import { playerMenu, rehearse } from "./bringing-in.js";

/** @typedef {{ seq: number, name: string }} StartingPoint */

/**
 * Empty while there are none.
 *
 * @param {any} table
 */
export function startingPoints(table) {
  const node = h("div");
  const show = async () => {
    /** @type {{ starting_points: StartingPoint[] }} */
    const { starting_points } = await (await read(table)).json();
    const choices = starting_points.map((each) =>
      button(each.name, () => start(table, each, show)),
    );
    fill(
      node,
      choices.length > 0 && section(t("saves.start_from"), h("div", { class: "row" }, choices)),
    );
  };
  show().catch(() => fill(node));
  return node;
}

/**
 * @param {any} table
 * @param {string} character
 */
export function keeping(table, character) {
  const keep = () => openForm(table, { type: "starting_point.keep", character });
  return section(
    t("saves.starting_point"),
    h("p", { class: "aside" }, t("saves.about_keeping")),
    button(t("saves.keep"), keep),
  );
}

/**
 * @param {any} table
 * @param {...(string | number)} path
 * @returns {Promise<Response>}
 */
function read(table, ...path) {
  const where = campaignPath(table.id, "starting-points", ...path);
  return table.api.request("GET", where, { query: table.eyes });
}

/**
 * @param {any} table
 * @param {StartingPoint} from
 * @param {() => Promise<void>} refresh
 */
function start(table, from, refresh) {
  const name = text({ label: t("saves.new_name"), schema: {}, required: true });
  const player = playerMenu(table);
  player.node.hidden = !table.isGameMaster;
  const problem = refusal();
  const submit = submitButton(t("saves.make"));

  /** @param {object | null} command */
  const send = async (command) => {
    const reply = await table.send(command, { inScene: false });
    if (reply.error) throw reply.error;
    dialog.close();
  };
  const make = async () => {
    const file = await (await read(table, from.seq)).blob();
    const { sheets } = await rehearse(table, file, { name: name.read(), player: player.read() });
    await send(sheets[0].command);
    location.hash = table.link("sheet", sheets[0].id);
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, () => make().catch(problem.show));
  };
  const drop = () => send({ type: "starting_point.drop", starting_point: from.seq }).then(refresh);
  const dialog = openDialog(
    { title: from.name },
    h(
      "form",
      { class: "stack", onsubmit },
      h("div", { class: "fields" }, name.node, player.node),
      problem.node,
      h("div", { class: "row" }, submit, table.isGameMaster && tryButton(t("saves.drop"), drop)),
    ),
  );
}
