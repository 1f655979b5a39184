// The road so far: a milestone for each stage behind, and a step for each test of this one.

import { fill, h, svg } from "../../shared/dom.js";

const MOST_MILESTONES = 6;
const MOST_STEPS = 12;

export class JourneyWidget {
  element = h("section", { class: "panel scene journey" });

  show(journey, words) {
    if (!journey) return fill(this.element);
    const { place, dangers, texts, label = words.journey } = journey;
    fill(
      this.element,
      h(
        "header",
        {},
        h("h2", {}, place ?? label),
        dangers > 0 && hazards(dangers),
        place && h("p", {}, label),
      ),
      road(journey),
      texts.map((text) => h("p", { class: "scene-text" }, text)),
    );
  }
}

function road(journey) {
  const steps = Math.min(journey.steps, MOST_STEPS);
  const done = steps && Math.floor((steps * journey.stepsDone) / journey.steps);
  const stops = (count, kind) => Array.from({ length: count }, () => h("li", { class: kind }));
  return h(
    "ol",
    { class: "road", "aria-hidden": true },
    stops(1 + Math.min(journey.milestones, MOST_MILESTONES), "milestone behind"),
    stops(done, "step behind"),
    stops(steps - done, "step"),
    h("li", { class: "goal" }, icon("M5 22V3M5 4H20L16 9 20 14H5Z")),
  );
}

function hazards(count) {
  const sign = icon("M12 3 22 21H2ZM12 10V14M12 17.5V17.6");
  return h("span", { class: "badge hazards", "data-tone": "danger" }, sign, count);
}

function icon(d) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d }));
}
