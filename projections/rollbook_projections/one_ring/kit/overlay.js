// The One Ring on the streaming overlay.

import { roadOf } from "../ring/overlay.js";

export { cast, round, samples } from "../ring/overlay.js";

/** @param {any} view */
export function road({ journey }) {
  const { tests, tests_done, hazards } = journey?.stage ?? {};
  return roadOf(journey, { steps: tests, stepsDone: tests_done, dangers: hazards });
}
