// Buttons that play a command, at once or by way of its form.

import { openForm } from "../forms/command-form.js";
import { button, tryButton } from "./buttons.js";

/** Opens the form of `command`. Nothing, for someone who may not send it. */
export function formButton(table, command, { label, form, ...looks } = {}) {
  if (!table.maySend(command.type)) return null;
  return button(
    label ?? table.command(command.type).title,
    () => openForm(table, command, form),
    looks,
  );
}

/** Sends `command` as it is, unless it still lacks something. */
export function sendButton(table, command, { label, ...looks } = {}) {
  if (!table.maySend(command.type)) return null;
  const { title, schema } = table.command(command.type);
  const lacks = (name) => !(name in command) && !schema.properties[name]["x-envelope"];
  if (schema.required?.some(lacks)) return formButton(table, command, { label, ...looks });
  return tryButton(label ?? title, () => table.send(command), looks);
}
