// A score over time, as a stepped line with a mark at the present step.

import { svg } from "../../pages/shared/dom.js";

const CHART = { width: 1000, height: 100, margin: 8 };

export class Chart {
  /** `points` are `[step, value]`. `floor` are those of a score that this one must stay above. */
  constructor(points, floor, steps, onPick) {
    const values = [...points, ...floor].map(([, value]) => value ?? 0);
    this.low = values.reduce((a, b) => Math.min(a, b), 0);
    this.high = values.reduce((a, b) => Math.max(a, b), 1);
    this.steps = steps;
    this.mark = svg("path", { class: "chart-mark" });
    this.element = svg(
      "svg",
      {
        class: "chart",
        viewBox: `0 0 ${CHART.width} ${CHART.height}`,
        preserveAspectRatio: "none",
        "aria-hidden": "true",
      },
      svg("path", { class: "chart-area", d: this.outline(points, true) }),
      svg("path", { class: "chart-floor", d: this.outline(floor) }),
      svg("path", { class: "chart-line", d: this.outline(points) }),
      this.mark,
    );
    this.element.addEventListener("click", (event) => {
      const box = this.element.getBoundingClientRect();
      onPick(Math.floor(((event.clientX - box.left) / box.width) * steps));
    });
  }

  show(step) {
    this.mark.setAttribute("d", `M${this.x(step + 0.5)} 0V${CHART.height}`);
  }

  outline(points, filled = false) {
    return points
      .map(([step, value], at) => {
        if (value === null) return "";
        const [from, to] = [this.x(step), this.x(points[at + 1]?.[0] ?? this.steps)];
        const joined = (points[at - 1]?.[1] ?? null) !== null;
        const ends = (points[at + 1]?.[1] ?? null) === null;
        const start = filled ? `M${from} ${this.y(0)}V` : `M${from} `;
        const close = filled && ends ? `V${this.y(0)}Z` : "";
        return `${joined ? "V" : start}${this.y(value)}H${to}${close}`;
      })
      .join("");
  }

  x(step) {
    return ((step / this.steps) * CHART.width).toFixed(1);
  }

  y(value) {
    const share = (this.high - value) / (this.high - this.low);
    return (CHART.margin + share * (CHART.height - CHART.margin)).toFixed(1);
  }
}
