// The map's screen: which map is open, its tools, and what a game master does with it.

import { fill, h } from "../../shared/dom.js";
import { chips, menu } from "../forms/choices.js";
import { button, iconButton, tryButton } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { t } from "../words.js";
import { alignmentTool } from "./alignment.js";
import { Board } from "./board.js";
import { brushTool } from "./brush.js";
import { drawFact, lookTool } from "./pins.js";
import { Tracer } from "./route.js";
import { openSettings } from "./settings.js";

/**
 * @param {any} table
 * @param {string} [named] With none, the map that the company is on.
 * @param {string} [firstTool]
 */
export async function mapScreen(table, named, firstTool) {
  /** @type {{ id: string, title: string, shown: boolean }[]} */
  let maps = [];
  /** @type {Board | null | undefined} */
  let board;
  let readAt = 0;
  const holder = h("div", { class: "stack" });
  const update = async () => {
    const { seq } = table.company;
    if (seq === readAt) return;
    const list = await table.get(["maps"]);
    const wanted = list.maps.find((/** @type {any} */ { id }) => id === named)?.id ?? list.current;
    maps = list.maps;
    if (board && wanted === board.view.id) {
      await board.read();
    } else if (wanted || board !== null) {
      board = wanted && new Board(table, await table.get(["maps", wanted]));
      const tool = wanted === named ? firstTool : undefined;
      fill(holder, board ? drawBoard(board, () => maps, tool) : vacant(table));
    }
    readAt = seq;
  };
  await update();
  return table.followRemote(holder, update);
}

/** @param {any} table */
function newMapButton(table) {
  return (
    table.maySend("map.set") && button(t("map.new"), () => openSettings(table), { icon: "plus" })
  );
}

/** @param {any} table */
function vacant(table) {
  return [
    h("h2", null, t("screen.map")),
    h("p", { class: "aside" }, t(table.maySend("map.set") ? "map.none.master" : "map.none")),
    h("div", { class: "row" }, newMapButton(table)),
  ];
}

/** @type {(board: Board, maps: () => any[], firstTool?: string) => unknown} */
function drawBoard(board, maps, firstTool) {
  const { table, viewport } = board;
  const tracer = new Tracer(board);
  const controls = h("div", { class: "stack" });
  const mayPaint = table.maySend("map.paint");
  /** @type {Record<string, () => import("./board.js").Tool>} */
  const tools = {
    look: () => lookTool(board),
    ...(table.plays && { trace: () => tracer.tool }),
    ...(mayPaint && board.view.layers.length && { paint: () => brushTool(board) }),
    ...(mayPaint && { grid: () => alignmentTool(board, () => take("look")) }),
  };
  let held = "look";
  const take = (/** @type {string} */ name) => {
    held = name;
    board.draw();
    board.problem.show(null);
    const tool = tools[name]();
    viewport.touch = tool;
    fill(controls, tool.controls);
    table.changed();
  };
  const offered = () => Object.keys(tools).filter((name) => name !== "grid" || board.view.picture);
  const toolbar = table.each(
    h("div", { class: "row" }),
    () => offered().map((name) => ({ name, pressed: name === held })),
    (/** @type {any} */ { name, pressed }) =>
      button(t(`map.tool.${name}`), () => take(name), { pressed, key: name }),
  );
  take(offered().find((name) => name === firstTool) ?? held);

  const titles = () => [{ maps: maps(), title: board.view.title, shown: board.view.shown }];
  return [
    h(
      "div",
      { class: "heading map-heading" },
      table.each(h("div", { class: "grow" }), titles, () => heading(board, maps())),
      toolbar,
    ),
    h(
      "div",
      { class: "map-frame" },
      viewport.canvas,
      h(
        "div",
        { class: "map-zoom" },
        iconButton("plus", t("map.zoom_in"), () => viewport.zoom(1.5)),
        iconButton("minus", t("map.zoom_out"), () => viewport.zoom(1 / 1.5)),
        iconButton("screen", t("map.show_all"), () => viewport.showAll()),
      ),
    ),
    board.problem.node,
    tracer.card(),
    controls,
    table.each(
      h("div"),
      () => [{ layer: board.layer, held }],
      () => key(board, held === "paint", () => take(held)),
    ),
    mayPaint && upkeep(board),
  ];
}

/** @type {(board: Board, maps: any[]) => unknown} */
function heading(board, maps) {
  const { table, view } = board;
  const others = menu(
    { schema: {}, label: t("map.which"), required: true, value: view.id },
    maps.map(({ id, title, shown }) => ({
      value: id,
      label: shown ? title : `${title} (${t("map.not_shown")})`,
    })),
  );
  others.node.oninput = () => location.assign(table.link("map", others.read()));
  const show = () => board.send({ type: "map.show" });
  return h(
    "div",
    { class: "heading" },
    h("h2", { class: "grow" }, view.title),
    maps.length > 1 && others.node,
    !view.shown && h("span", { class: "map-secret" }, t("map.not_shown")),
    !view.shown &&
      table.plays &&
      button(t("map.show"), () => confirm(t("map.show"), t("map.show.explained"), show), {
        icon: "eye",
        kind: "primary",
      }),
  );
}

/** Which layer's colours are shown, and what they mean. */
function key(
  /** @type {Board} */ board,
  /** @type {boolean} */ isPainting,
  /** @type {() => void} */ changed,
) {
  const layers = chips(
    { schema: {}, label: t("map.colours"), required: isPainting, value: board.layer },
    board.view.layers.map((/** @type {any} */ { id, label }) => ({ value: id, label })),
  );
  layers.node.oninput = () => {
    board.layer = layers.read();
    changed();
  };
  const paints = isPainting ? [] : (board.scene.layer?.paints ?? []);
  const hidden = board.view.layers.length === 0;
  return h(
    "div",
    { class: "stack", hidden },
    layers.node,
    h("ul", { class: "map-key" }, paints.map(drawFact)),
  );
}

/** @param {Board} board */
function upkeep(board) {
  const { table } = board;
  const remove = () => table.send({ type: "map.remove", map: board.view.id });
  return h(
    "div",
    { class: "row" },
    newMapButton(table),
    button(t("map.change"), () => openSettings(table, board.view), { kind: "quiet" }),
    button(t("map.remove"), () => confirm(t("map.remove"), t("map.remove.explained"), remove), {
      kind: "quiet",
    }),
  );
}

/** For what no undo takes back. */
function confirm(
  /** @type {string} */ title,
  /** @type {string} */ explained,
  /** @type {() => Promise<any>} */ work,
) {
  const go = async () => {
    const reply = await work();
    if (!reply.error) dialog.close();
    return reply;
  };
  const dialog = openDialog(
    { title },
    h("p", null, explained),
    h("footer", null, tryButton(title, go, { kind: "primary" })),
  );
}
