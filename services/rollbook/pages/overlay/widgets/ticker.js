// The last few lines of the chronicle, each fading after a while.

import { h } from "../../shared/dom.js";

const LINES = 4;

export class TickerWidget {
  element = h("ol", { class: "ticker" });

  add(text) {
    const line = h("li", { class: "panel" }, h("span", {}, text));
    line.addEventListener("animationend", (event) => {
      if (event.animationName === "fade") line.remove();
    });
    this.element.append(line);
    while (this.element.children.length > LINES) this.element.firstChild.remove();
  }
}
