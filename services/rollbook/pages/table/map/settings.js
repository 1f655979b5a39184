// Making a map from a picture or a blank grid, and changing one.

import { campaignPath } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { FRAME_UNIT, PITCH, turned } from "../../shared/map/grid.js";
import { chips } from "../forms/choices.js";
import { stepper, text } from "../forms/inputs.js";
import { pictureChooser } from "../story/pictures.js";
import { button, refusal, submitButton, whileBusy } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { t } from "../words.js";

const UPLOAD_PATIENCE_MS = 600_000;
const BLANK = { columns: 30, rows: 20, flat: false };

/** @param {any} map */
export function setMap({ id, title, columns, rows, flat, picture, frame }) {
  return { type: "map.set", map: id, title, columns, rows, flat, picture, frame };
}

/** @param {boolean} value */
export function shapeChips(value) {
  return chips({ schema: {}, label: t("map.shape"), required: true, value }, [
    { value: false, label: t("map.shape.pointed") },
    { value: true, label: t("map.shape.flat") },
  ]);
}

/**
 * @param {any} table
 * @param {any} [map] With none, a new one is made, and opened.
 */
export function openSettings(table, map) {
  const now = map ?? BLANK;
  const schema = { type: "integer", minimum: 1, maximum: 250 };
  const title = text({ schema: {}, label: t("map.title"), required: true, value: now.title });
  const [columns, rows] = ["columns", "rows"].map((name) =>
    stepper({ schema, label: t(`map.size.${name}`), required: true, value: now[name] }),
  );
  const shape = shapeChips(now.flat);
  const grid = h(
    "div",
    { class: "fields", hidden: Boolean(now.picture) },
    columns.node,
    rows.node,
    shape.node,
  );
  const [problem, chosen] = [
    refusal(),
    h("p", { class: "aside grow" }, t("map.picture.explained")),
  ];
  /** @type {File | undefined} */
  let file;
  const chooser = pictureChooser((files) => {
    [file] = files;
    fill(chosen, file.name);
    grid.hidden = true;
    title.input.value ||= file.name.replace(/\.\w+$/, "");
  });

  const save = async () => {
    // The id is seen with the map, so it says nothing of a title that was only a draft.
    const id = map?.id ?? `map-${Math.random().toString(36).slice(2, 10)}`;
    let layout = { ...now, columns: columns.read(), rows: rows.read(), flat: shape.read() };
    if (file) {
      const uploaded = await uploadMap(table, file);
      layout = { ...layout, ...(!now.frame && gridOver(uploaded, layout)), picture: uploaded.id };
    }
    const { error } = await table.send(setMap({ ...layout, id, title: title.read() }));
    if (error) throw error;
    dialog.close();
    location.hash = table.link("map", id, ...(file && !now.frame ? ["grid"] : []));
  };
  const submit = submitButton(t("map.save"));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    problem.show(null);
    whileBusy(submit, () => save().catch(problem.show));
  };
  const choose = button(t("map.picture.choose"), () => chooser.click(), { icon: "picture" });
  const dialog = openDialog(
    { title: t(map ? "map.change" : "map.new") },
    h(
      "form",
      { class: "stack", onsubmit },
      title.node,
      h("div", { class: "row" }, choose, chooser, chosen),
      grid,
      h("footer", null, problem.node, submit),
    ),
  );
}

/** @type {(table: any, file: File) => Promise<{ id: string, width: number, height: number }>} */
async function uploadMap(table, file) {
  const how = { body: file, type: "application/octet-stream", patience: UPLOAD_PATIENCE_MS };
  return (await table.api.request("POST", campaignPath(table.id, "map-pictures"), how)).json();
}

/** A first grid, which leaves the picture its shape. */
function gridOver(/** @type {any} */ { width, height }, /** @type {any} */ layout) {
  const [across, down] = turned(layout, [1, PITCH]);
  const unit = (layout.columns * across) / width;
  const [right, bottom] = [width, height].map((side) => Math.round(side * unit * FRAME_UNIT));
  const rows = Math.min(250, Math.ceil((height * unit) / down));
  return {
    rows,
    frame: { left: -FRAME_UNIT / 2, top: -FRAME_UNIT / 2, width: right, height: bottom },
  };
}
