// The link to copy into OBS.

import { copyField } from "../../shared/clipboard.js";
import { h } from "../../shared/dom.js";

export class LinkCard {
  constructor(words) {
    this.words = words;
    this.field = h("input", {
      type: "text",
      readonly: true,
      "aria-label": words.title,
      onfocus: () => this.field.select(),
    });
    this.button = h("button", {
      class: "primary",
      "aria-live": "polite",
      onclick: () => this.#copy(),
    });
    this.element = h(
      "section",
      { class: "card link" },
      h("h2", {}, words.title),
      h("div", { class: "row" }, this.field, this.button),
      h("small", {}, words.steps),
    );
  }

  show(link) {
    this.field.value = link;
    this.button.textContent = this.words.copy;
  }

  async #copy() {
    const copied = await copyField(this.field);
    this.button.textContent = copied ? this.words.copied : this.words.copyByHand;
  }
}
