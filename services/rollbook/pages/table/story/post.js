// What a post shows: who speaks, its words and pictures, and its earlier wordings.

import { h } from "../../shared/dom.js";
import { seal } from "../widgets/display.js";
import { moment, t } from "../words.js";
import { pageLink } from "./links.js";
import { thumbnail } from "./pictures.js";
import { richText } from "./rich-text.js";

/** @import { Item } from "./types.js" */

/** @param {Item & { portrait?: string }} post `portrait` is that of the character who speaks. */
export function drawPost(post) {
  const { seq, note, rich, pictures, descriptions, wordings, speaker, character, portrait } = post;
  const isPage = Boolean(speaker && post.events[0].page);
  if (!(note || pictures.length || isPage))
    return h("p", { class: "aside" }, t("chronicle.erased"));
  /** @type {(id: string, index: number) => Element} */
  const picture = (id, index) =>
    thumbnail(id, t("picture.of_entry", { number: index + 1, seq }), descriptions[id]);
  return [
    speaker && isPage && h("h3", { class: "shown-page" }, pageLink(speaker, speaker)),
    speaker &&
      !isPage &&
      h(
        "p",
        { class: "speaker" },
        seal({ id: character ?? speaker, name: speaker, portrait }),
        h("b", null, speaker),
      ),
    rich ? richText(rich) : note && h("p", { class: "story" }, note),
    pictures.length > 0 && h("div", { class: "pictures" }, pictures.map(picture)),
    wordings.length > 0 && earlierWordings(wordings),
  ];
}

/** @param {Item["wordings"]} wordings */
function earlierWordings(wordings) {
  /** @param {Item["wordings"][0]} wording */
  const draw = ({ at, note, rich }) =>
    h(
      "li",
      null,
      h("time", { datetime: at }, moment(at)),
      rich ? richText(rich) : h("p", null, note),
    );
  return h(
    "details",
    { class: "wordings" },
    h("summary", null, t("post.amended", { count: wordings.length })),
    h("ol", null, wordings.map(draw)),
  );
}
