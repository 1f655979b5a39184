// Keeps a part of the page current without disturbing whoever is using it.

import { arrange } from "../shared/dom.js";

const FOCUSABLE = "a, button, input, select, summary, textarea";

const drawn = new WeakMap();

/**
 * Gives `container` one child for each item. An item that is as it was keeps its element, and with
 * it any focus, half-filled form or rejection. Items are plain data, compared as JSON.
 */
export function redraw(container, items, draw) {
  const before = drawn.get(container) ?? new Map();
  const after = new Map();
  for (const item of items) {
    let key = JSON.stringify(item);
    while (after.has(key)) key += "+";
    after.set(key, before.get(key) ?? draw(item));
  }
  drawn.set(container, after);
  keepingFocus(container, () => arrange(container, [...after.values()]));
}

// Focus goes to the same control in the new drawing, or rests on what holds it. It never lands on
// a different button, where the next Enter would play something else.
function keepingFocus(container, change) {
  const focused = document.activeElement;
  if (focused === container || !container.contains(focused)) return change();
  const holder = container.closest("[tabindex]");
  const name = nameOf(focused);
  change();
  if (document.activeElement === focused) return;
  const successor = [...container.querySelectorAll(FOCUSABLE)].find(
    (each) => nameOf(each) === name,
  );
  (successor ?? holder)?.focus({ preventScroll: true });
}

function nameOf(control) {
  return (
    control.dataset.key ?? control.getAttribute("href") ?? control.ariaLabel ?? control.textContent
  );
}
