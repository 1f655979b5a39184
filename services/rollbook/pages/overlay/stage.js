// The widgets that the options ask for, laid out on the page.

import { fill, h } from "../shared/dom.js";
import { fire } from "./cues.js";
import { LANDING_MS } from "./playback.js";
import { Studio } from "./studio.js";
import { BannersWidget } from "./widgets/banners.js";
import { CombatWidget } from "./widgets/combat.js";
import { CompanyWidget } from "./widgets/company.js";
import { HandoutWidget } from "./widgets/handout.js";
import { JourneyWidget } from "./widgets/journey.js";
import { MapWidget } from "./widgets/map.js";
import { RollWidget } from "./widgets/roll.js";
import { SummaryWidget } from "./widgets/summary.js";
import { TickerWidget } from "./widgets/ticker.js";
import { wordsIn } from "./wording.js";

const KINDS = {
  roll: RollWidget,
  company: CompanyWidget,
  journey: JourneyWidget,
  combat: CombatWidget,
  ticker: TickerWidget,
  map: MapWidget,
  handout: HandoutWidget,
};

const root = document.documentElement;

export class Stage {
  #options;
  #widgets;
  #banners;
  #summary;
  /** The campaign's `Portraits`, once it is known. */
  portraits;

  constructor(options) {
    this.#options = options;
    this.studio = new Studio(options.scenes);
    root.lang = options.language || "en";
    root.dataset.theme = options.theme;
    root.dataset.position = options.position;
    root.style.setProperty("--scale", options.scale);
    this.state = "connecting";
    this.clear();
    addEventListener("resize", fit);
  }

  set state(state) {
    root.dataset.state = state;
  }

  get showsRolls() {
    return "roll" in this.#widgets;
  }

  /** How many times faster than usual the dice fall. */
  get haste() {
    return this.#options.session > 0 ? Math.max(1, this.#options.speed) : 1;
  }

  clear() {
    this.#banners = new BannersWidget();
    this.#summary = new SummaryWidget();
    const made = this.#options.widgets.map((name) => [name, new KINDS[name](this.#options)]);
    const { roll, company, journey, combat, ticker, map } = (this.#widgets = Object.fromEntries(made));
    const parts = [ticker, roll, combat, journey, map].map((widget) => widget?.element);
    const places = [ticker, roll, combat ?? journey ?? map].filter(Boolean);
    const action = h("div", { class: "action", "data-alone": places.length === 1 }, parts);
    const strip = !/left|right/.test(this.#options.position);
    fill(
      document.body,
      h("main", { class: ["stage", strip && "strip"] }, company?.element, action),
      this.#widgets.handout?.element,
      this.#summary.element,
      this.#banners.element,
    );
  }

  showRoll(roll, byHand, beat) {
    const widget = this.#widgets.roll;
    const portrait = widget && this.portraits?.of(roll.character);
    widget?.show(roll, byHand, wordsIn(root.lang).overlay, beat, portrait);
    for (const each of widget?.element.getAnimations({ subtree: true }) ?? []) {
      each.playbackRate = this.haste;
    }
    fit();
  }

  showCue(cue, beat = {}) {
    this.studio.follow(cue);
    fire(cue, this.#options, () => this.#banners.show(cue, beat));
  }

  showHandout(shown, pictures, beat) {
    this.#widgets.handout?.show(shown, pictures, beat);
  }

  showSummary(summary) {
    this.#summary.show(summary, this.portraits, this.#options.summary);
  }

  showText(text, beat) {
    this.#widgets.ticker?.add(text, beat);
    fit();
  }

  withdraw(isWithdrawn, newText) {
    const { roll, ticker, handout } = this.#widgets;
    for (const widget of [roll, ticker, handout, this.#banners])
      widget?.withdraw(isWithdrawn, newText);
    fit();
  }

  showCompany(view, kit) {
    root.lang = this.#options.language || view.language;
    root.dataset.seq = view.seq;
    const { company, journey, combat } = this.#widgets;
    const words = wordsIn(root.lang).overlay;
    this.portraits?.learn(view.characters);
    const cards = kit.cards(view);
    const cast = [...kit.cast(view), ...cards.map(({ id }) => id)];
    company?.show([...view.characters, ...cards], cast, this.portraits);
    journey?.show(kit.road(view), words);
    combat?.show(kit.round(view), words);
    fit();
  }

  /** With no answer from the gateway, the map stays as it is until the next entry. */
  showMap(...source) {
    this.#widgets.map?.show(...source).then(fit, () => {});
  }

  /** Shows a line, or a cue, that is in no campaign. */
  rehearse({ roll, text, cue }) {
    if (cue) return this.showCue(cue);
    this.showRoll(roll, false);
    setTimeout(() => this.showText(text), this.showsRolls ? LANDING_MS : 0);
  }
}

// Shrinks everything, if that is what it takes for a large company to stay on screen.
function fit() {
  const stage = document.querySelector(".stage");
  for (let percent = 100; percent >= 25; percent -= 5) {
    root.style.setProperty("--fit", percent / 100);
    if (stage.offsetHeight <= innerHeight && stage.offsetWidth <= innerWidth) return;
  }
}
