// A page or a picture that is shown to the table, for a while.

import { fill, h } from "../../shared/dom.js";

const MOST_LETTERS = 420;
const MOST_LINES = 6;
const MOST_PICTURES = 3;

/** @typedef {import("../corrections.js").Beat} Beat */

export class HandoutWidget {
  element = h("div", { class: "handout-slot" });
  /** @type {Beat} */
  #beat = {};

  /**
   * @param {{ title?: string, text?: string, pictures: string[] }} shown
   * @param {import("../../shared/pictures.js").Pictures} source
   * @param {Beat} beat
   */
  show({ title, text, pictures }, source, beat) {
    /** @param {string} id */
    const picture = (id) => {
      const image = h("img", { alt: "" });
      source.url(id).then(
        (url) => image.setAttribute("src", url),
        () => image.remove(),
      );
      return image;
    };
    const lines = (text ?? "").split(/\s*\n\s*/);
    const letters = [...lines.slice(0, MOST_LINES).join("\n")];
    const isCut = letters[MOST_LETTERS] || lines[MOST_LINES];
    const words = letters.slice(0, MOST_LETTERS).join("") + (isCut ? " …" : "");
    const card = h(
      "section",
      { class: "panel handout" },
      title ? h("h2", {}, title) : null,
      pictures.length > 0 && h("div", {}, pictures.slice(0, MOST_PICTURES).map(picture)),
      words ? h("p", {}, words) : null,
    );
    card.addEventListener("animationend", (/** @type {AnimationEvent} */ event) => {
      if (event.animationName === "fade") card.remove();
    });
    this.#beat = beat;
    fill(this.element, card);
  }

  /** @param {(beat: Beat) => boolean} isWithdrawn */
  withdraw(isWithdrawn) {
    if (isWithdrawn(this.#beat)) fill(this.element);
  }
}
