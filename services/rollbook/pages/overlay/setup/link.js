// The link to copy into OBS.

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
    let copied = true;
    try {
      await navigator.clipboard.writeText(this.field.value);
    } catch {
      // Without HTTPS there is no `navigator.clipboard`.
      this.field.select();
      copied = document.execCommand("copy");
    }
    this.button.textContent = copied ? this.words.copied : this.words.copyByHand;
  }
}
