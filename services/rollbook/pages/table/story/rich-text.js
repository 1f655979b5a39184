// A post's words, drawn from the tree that the server made of its Markdown.

import { h } from "../../shared/dom.js";
import { t } from "../words.js";
import { pageLink } from "./links.js";

/** @import { TextNode } from "./types.js" */

/** @type {Record<string, string>} */
const TAGS = {
  paragraph: "p",
  heading: "h3",
  quote: "blockquote",
  list: "ul",
  ordered_list: "ol",
  item: "li",
  code_block: "pre",
  rule: "hr",
  emphasis: "em",
  strong: "strong",
  strike: "s",
  code: "code",
  link: "a",
  break: "br",
};

/** @param {TextNode[]} nodes */
export function richText(nodes) {
  const drawn = h("div", { class: "story rich" }, nodes.map(draw));
  // A dash, a number or a spoiler makes a poor initial.
  const isPlain = !/^[\p{L}¿¡«“"]/u.test(drawn.textContent) || drawn.querySelector(".spoiler");
  drawn.classList.toggle("no-initial", Boolean(isPlain));
  return drawn;
}

/**
 * A kind that this page does not know gives its words alone.
 *
 * @param {TextNode} node
 * @returns {unknown}
 */
function draw({ kind, text, href, start, level, link: name, children = [] }) {
  if (name) return pageLink(name, text);
  if (kind === "table") return h("table", { tabindex: 0 }, children.map(row));
  const content = [text, children.map(draw)];
  if (kind === "spoiler") {
    const toggle = h("input", { type: "checkbox", "aria-label": t("post.spoiler") });
    return h("label", { class: "spoiler" }, toggle, h("span", null, content));
  }
  if (!Object.hasOwn(TAGS, kind)) return content;
  const link = href && { href, title: href, target: "_blank", rel: "noopener noreferrer" };
  return h(TAGS[kind], { start, "data-level": level, ...link }, content);
}

/**
 * @param {TextNode} node
 * @param {number} number The first row is the heading.
 */
function row({ children: cells = [] }, number) {
  /** @param {TextNode} cell */
  const cell = ({ align, children = [] }) => h(number ? "td" : "th", { align }, children.map(draw));
  return h("tr", null, cells.map(cell));
}
