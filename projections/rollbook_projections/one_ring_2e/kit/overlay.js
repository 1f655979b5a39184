// The One Ring's second edition on the streaming overlay.

import { roadOf } from "../ring/overlay.js";

export { cast, round, samples } from "../ring/overlay.js";

/**
 * A council or an endeavour takes the journey's place, with a step for each point of Resistance.
 *
 * @param {any} view
 */
export function road({ council, endeavour, journey, display }) {
  const effort = council ?? endeavour;
  if (effort) {
    return {
      label: display.badges[0].label,
      place: effort.hosts ?? effort.goal,
      milestones: 0,
      steps: effort.resistance,
      stepsDone: effort.successes,
      dangers: 0,
      texts: [effort.text, effort.terms],
    };
  }
  const stage = journey?.stage;
  return roadOf(journey, { steps: stage?.hexes, stepsDone: stage?.step, dangers: stage?.events });
}
