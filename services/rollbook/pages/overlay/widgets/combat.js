// The round: who is in it, who may act now, and who is out.

import { fill, h } from "../../shared/dom.js";

const MOST_ROWS = 8;

export class CombatWidget {
  element = h("section", { class: "panel scene combat" });

  show(view, words) {
    const round = view.combat?.foes ? ofTwoSides(view.combat, words) : ofOneList(view.display);
    if (!round) return fill(this.element);
    fill(
      this.element,
      h("header", {}, h("h2", {}, round.title), round.kind && h("p", {}, round.kind)),
      h("div", { class: "sides" }, round.sides.map(side)),
    );
  }
}

function ofTwoSides({ text, heroes, foes }, words) {
  const company = heroes.map((hero) => ({ ...hero, note: !hero.out && hero.stance_label }));
  // In a horde, those who may act and those still standing are the ones to show.
  const rank = (foe) => (foe.up ? 0 : foe.out ? 2 : 1);
  const enemy = foes.length > MOST_ROWS ? [...foes].sort((a, b) => rank(a) - rank(b)) : foes;
  return { title: text, kind: words.combat, sides: [company, enemy] };
}

// Any game has a round to show if its company has a score and a panel called `round`.
function ofOneList({ scores, panels }) {
  const round = scores.find((score) => score.id === "round");
  if (!round) return null;
  const rows = panels.find((panel) => panel.id === "round")?.rows ?? [];
  const everyone = rows.map((row) => ({ name: row.label, note: row.value, up: row.marked }));
  return { title: `${round.label} ${round.value}`, sides: [everyone] };
}

function side(fighters) {
  const shown = fighters.length > MOST_ROWS ? fighters.slice(0, MOST_ROWS - 1) : fighters;
  const more = fighters.length - shown.length;
  return h("ul", {}, shown.map(fighter), more > 0 && h("li", {}, `+${more}`));
}

function fighter({ name, note, up, acted, out }) {
  return h(
    "li",
    { class: ["fighter", up && "up", acted && "acted", out && "out"] },
    h("span", {}, name),
    note && h("small", {}, note),
  );
}
