// The sheets at any step. Each step holds only its edits, and remembers how to take them back.

export class Timeline {
  /** `edits[step]` is a list of `[path, value]`, or of `[path]` for a key that goes. */
  constructor(edits) {
    this.edits = edits;
    this.reversals = [];
    this.sheets = {};
    this.step = -1;
  }

  moveTo(step) {
    while (this.step < step) {
      this.step += 1;
      this.reversals[this.step] = this.edits[this.step].map((edit) => this.apply(edit)).reverse();
    }
    while (this.step > step) {
      this.reversals[this.step].forEach((edit) => this.apply(edit));
      this.step -= 1;
    }
  }

  /** Makes one edit, and gives the edit that reverses it. */
  apply([path, ...value]) {
    const key = path.at(-1);
    const parent = path.slice(0, -1).reduce((node, each) => node[each], this.sheets);
    const reversal = Object.hasOwn(parent, key) ? [path, parent[key]] : [path];
    if (value.length) parent[key] = value[0];
    else delete parent[key];
    return reversal;
  }

  /** For each sheet and score, the `[step, value]` at which it changed. Null is "not there". */
  histories() {
    const histories = new Map();
    this.edits.forEach((edits, step) => {
      this.moveTo(step);
      for (const key of new Set(edits.map(([path]) => path[0]))) {
        if (!histories.has(key)) histories.set(key, new Map());
        recordScores(histories.get(key), step, this.sheets[key]?.scores ?? []);
      }
    });
    return histories;
  }
}

function recordScores(history, step, scores) {
  const values = new Map(scores.map((score) => [score.id, score.value]));
  for (const id of new Set([...history.keys(), ...values.keys()])) {
    if (!history.has(id)) history.set(id, []);
    const [points, value] = [history.get(id), values.get(id) ?? null];
    if (points.at(-1)?.[1] !== value) points.push([step, value]);
  }
}
