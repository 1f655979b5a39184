// The road so far: a milestone for each stage behind, and a step for each test of this one.

import { fill, h, svg } from "../../shared/dom.js";

const MOST_MILESTONES = 6;
const MOST_STEPS = 12;

export class JourneyWidget {
  element = h("section", { class: "panel scene journey" });

  show({ journey }, words) {
    if (!journey) return fill(this.element);
    const { destination, stage } = journey;
    const place = destination ?? stage?.to;
    fill(
      this.element,
      h(
        "header",
        {},
        h("h2", {}, place ?? words.journey),
        stage?.hazards > 0 && hazards(stage.hazards),
        place && h("p", {}, words.journey),
      ),
      road(journey),
      stage && h("p", { class: "scene-text" }, stage.text),
      (journey.stages > 0 || !stage) && h("p", { class: "scene-text" }, journey.text),
    );
  }
}

function road({ stages, stage }) {
  const steps = Math.min(stage?.tests ?? 0, MOST_STEPS);
  const done = steps && Math.floor((steps * stage.tests_done) / stage.tests);
  const stops = (count, kind) => Array.from({ length: count }, () => h("li", { class: kind }));
  return h(
    "ol",
    { class: "road", "aria-hidden": true },
    stops(1 + Math.min(stages, MOST_MILESTONES), "milestone behind"),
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
