// The One Ring on the streaming overlay.

export { cast, round, samples } from "../ring/overlay.js";

/** @param {any} view */
export function road({ journey }) {
  if (!journey) return null;
  const { destination, stage, stages, text } = journey;
  return {
    place: destination ?? stage?.to,
    milestones: stages,
    steps: stage?.tests ?? 0,
    stepsDone: stage?.tests_done ?? 0,
    dangers: stage?.hazards ?? 0,
    texts: [stage?.text, (stages > 0 || !stage) && text].filter(Boolean),
  };
}
