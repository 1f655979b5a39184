// Freeform on the streaming overlay.

/** @param {{ round: number | null, order: any[], display: { subtitle: string } }} view */
export function round({ round: number, order, display }) {
  if (number === null) return null;
  const places = order.map(({ name, initiative, up }) => ({ name, note: String(initiative), up }));
  return { title: display.subtitle, sides: [places] };
}

/**
 * The company's counters and clocks share a card. No character's id has an `@`.
 *
 * @param {{ name: string, display: { scores: object[] } }} view
 */
export function cards({ name, display: { scores } }) {
  return scores.length ? [{ id: "@company", name, scores, badges: [] }] : [];
}

export const samples = [
  { dice: [{ sides: 20, face: 14 }], total: 19, target: 15, passed: true },
  { dice: [{ sides: 20, face: 6 }], total: 11, target: 15, passed: false },
  { dice: [{ sides: 20, face: 20, mark: "natural" }], total: 25, target: 15, passed: true },
];
