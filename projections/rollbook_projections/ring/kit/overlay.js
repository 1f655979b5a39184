// Either edition of The One Ring on the streaming overlay.

/**
 * The dead and the retired are left out.
 * @param {any} view
 */
export const cast = ({ heroes }) => heroes;

/** @param {{ combat?: { text: string, heroes: any[], foes: any[] } }} view */
export function round({ combat }) {
  if (!combat) return null;
  const company = combat.heroes.map((hero) => ({ ...hero, note: !hero.out && hero.stance_label }));
  return { title: combat.text, sides: [company, combat.foes] };
}

/** @type {(face: number, mark?: string) => object} */
const feat = (face, mark) => ({ sides: 12, face, mark });
/** @type {(face: number, more?: object) => object} */
const d6 = (face, more) => ({ sides: 6, face, ...more });

export const samples = [
  { dice: [feat(7), d6(5), d6(4)], total: 16, target: 14, passed: true },
  {
    dice: [feat(11, "eye"), d6(6, { mark: "six" }), d6(2, { void: true })],
    total: 6,
    target: 14,
    passed: false,
  },
  { dice: [feat(12, "rune"), d6(4), d6(3)], total: 19, target: 16, passed: true },
];

/**
 * @param {any} journey
 * @param {{ steps?: number, stepsDone?: number, dangers?: number }} ofItsStage
 */
export function roadOf(journey, { steps = 0, stepsDone = 0, dangers = 0 }) {
  if (!journey) return null;
  const { destination, stage, stages, text } = journey;
  return {
    place: destination ?? stage?.to,
    milestones: stages,
    steps,
    stepsDone,
    dangers,
    texts: [stage?.text, (stages > 0 || !stage) && text].filter(Boolean),
  };
}
