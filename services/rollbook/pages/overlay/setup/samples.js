// Made-up rolls for the preview, with the dice that a game uses.

const d12 = (face, mark) => ({ sides: 12, face, mark });
const d6 = (face, more) => ({ sides: 6, face, ...more });

const PLAIN = [
  { dice: [d12(8)], total: 11, target: 9, passed: true },
  { dice: [d12(3)], total: 6, target: 9, passed: false },
];

const BY_GAME = new Map([
  [
    "one_ring",
    [
      { dice: [d12(7), d6(5), d6(4)], total: 16, target: 14, passed: true },
      {
        dice: [d12(11, "eye"), d6(6, { mark: "six" }), d6(2, { void: true })],
        total: 6,
        target: 14,
        passed: false,
      },
      { dice: [d12(12, "rune"), d6(4), d6(3)], total: 19, target: 16, passed: true },
    ],
  ],
]);

/** The `turn`th sample, as a line of the feed. */
export function sampleLine(turn, company, words) {
  const samples = BY_GAME.get(company?.game) ?? PLAIN;
  const sample = samples[turn % samples.length];
  const characters = company?.characters ?? [];
  const who = characters[turn % characters.length]?.name ?? words.who;
  const verdict = sample.passed ? words.success : words.failure;
  return {
    roll: { ...sample, who, what: words.sample, verdict },
    text: `${who} · ${words.sample} · ${verdict}`,
  };
}
