// Builds elements. Strings always become text nodes, so nothing that a user wrote can be markup.

const SVG = "http://www.w3.org/2000/svg";

/**
 * `h("button", { class: "wide", onclick: roll }, label)`.
 *
 * - `on…` takes a function, and `class` a string or a list whose false items are dropped.
 * - `style` takes an object of CSS properties, such as `{ "--share": 0.5 }`.
 * - `true` sets an attribute, and `false`, `null` and `undefined` leave it out. An `aria-…`
 *   attribute is spelt "true" or "false".
 * - Children may be nested in lists. `false`, `null` and `undefined` are dropped.
 */
export function h(tag, attributes, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/** As `h`, for SVG. */
export function svg(tag, attributes, ...children) {
  return fill(assign(document.createElementNS(SVG, tag), attributes), ...children);
}

/** Replaces an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

/** As `fill`, but moves only what is out of place. A move drops focus, and restarts animations. */
export function arrange(container, children) {
  const wanted = new Set(children);
  for (const child of [...container.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    const present = container.children[index] ?? null;
    if (present !== child) container.insertBefore(child, present);
  });
}

function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}

function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (!isPresent(value)) {
      continue;
    } else if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      // The content security policy forbids a style attribute, but not the style object.
      for (const property of Object.keys(value))
        element.style.setProperty(property, value[property]);
    } else if (Array.isArray(value)) {
      element.setAttribute(name, value.filter(Boolean).join(" "));
    } else {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  return element;
}
