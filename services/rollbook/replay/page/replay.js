// Stepping, playing and scrubbing. Without a script the page is still the whole story.

import { drawDice } from "../../pages/shared/dice.js";
import { h } from "../../pages/shared/dom.js";
import { atlasIn } from "./atlas.js";
import { SheetsPane } from "./sheets.js";
import { Timeline } from "./timeline.js";

const PAUSE_MILLISECONDS = 900;
const MILLISECONDS_A_LETTER = 22;

const byId = (id) => document.getElementById(id);
const articles = [...document.querySelectorAll("#story article")];
const timeline = new Timeline(articles.map((each) => JSON.parse(each.dataset.edits ?? "[]")));
const pane = new SheetsPane(byId("sheets"), timeline.histories(), articles.length, pick);
const showMap = atlasIn(byId("map"));
let timer = null;

function show(wanted, { scroll = true } = {}) {
  const step = Math.max(0, Math.min(articles.length - 1, wanted));
  articles[timeline.step].removeAttribute("aria-current");
  timeline.moveTo(step);
  articles[step].setAttribute("aria-current", "step");
  if (scroll) articles[step].scrollIntoView({ block: "center" });
  pane.show(timeline.sheets, step);
  showMap(Number(articles[step].dataset.seq));
  byId("scrubber").value = step;
  byId("scrubber").setAttribute("aria-valuetext", articles[step].dataset.seq);
  byId("position").value = articles[step].dataset.seq;
  byId("back").disabled = step === 0;
  byId("forward").disabled = step === articles.length - 1;
}

function pick(step, how) {
  setPlaying(false);
  show(step, how);
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = null;
  byId("play").setAttribute("aria-pressed", playing);
  if (!playing) return;
  const letters = articles[timeline.step].textContent.length;
  const pause = (PAUSE_MILLISECONDS + letters * MILLISECONDS_A_LETTER) / byId("speed").value;
  timer = setTimeout(() => {
    show(timeline.step + 1);
    setPlaying(timeline.step < articles.length - 1);
  }, pause);
}

function togglePlaying() {
  if (timer === null && timeline.step === articles.length - 1) show(0);
  setPlaying(timer === null);
}

function followLink() {
  pick(articles.findIndex((each) => `#${each.id}` === location.hash));
}

function showPane(name) {
  document.body.dataset.pane = name;
  for (const button of document.querySelectorAll(".panes button")) {
    button.setAttribute("aria-pressed", button.dataset.pane === name);
  }
  show(timeline.step);
}

// A long campaign has many thousands of dice, so each is drawn only as it comes near.
const nearing = new IntersectionObserver(
  (sightings) => {
    for (const { target } of sightings.filter((each) => each.isIntersecting)) {
      nearing.unobserve(target);
      for (const line of target.querySelectorAll("[data-roll]")) {
        line.append(drawRoll(JSON.parse(line.dataset.roll)));
      }
    }
  },
  { root: byId("story"), rootMargin: "100% 0px" },
);

function drawRoll(roll) {
  const total = [roll.total, roll.target].filter((each) => each !== undefined).join(" / ");
  return h(
    "span",
    { class: "roll", "data-passed": roll.passed?.toString(), "aria-hidden": "true" },
    drawDice(roll.dice),
    h("b", {}, total),
    roll.verdict && h("span", { class: "verdict" }, roll.verdict),
  );
}

const KEYS = new Map([
  ["ArrowLeft", () => pick(timeline.step - 1)],
  ["ArrowRight", () => pick(timeline.step + 1)],
  ["Home", () => pick(0)],
  ["End", () => pick(articles.length - 1)],
  [" ", togglePlaying],
]);

document.addEventListener("keydown", (event) => {
  const owner = event.key === " " ? "button, select, summary" : "input, select";
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest(owner)) return;
  if (!KEYS.has(event.key)) return;
  event.preventDefault();
  KEYS.get(event.key)();
});
byId("story").addEventListener("click", (event) => {
  const article = event.target.closest("article");
  if (article) pick(articles.indexOf(article), { scroll: false });
});
byId("back").addEventListener("click", KEYS.get("ArrowLeft"));
byId("forward").addEventListener("click", KEYS.get("ArrowRight"));
byId("play").addEventListener("click", togglePlaying);
byId("scrubber").addEventListener("input", (event) => pick(event.target.valueAsNumber));
window.addEventListener("hashchange", followLink);
for (const button of document.querySelectorAll(".panes button")) {
  button.addEventListener("click", () => showPane(button.dataset.pane));
}
for (const stretch of document.querySelectorAll(".stretch")) nearing.observe(stretch);
for (const heading of document.querySelectorAll("#story h2")) {
  byId("sessions").append(h("option", { value: articles.indexOf(heading.nextElementSibling) }));
}

byId("scrubber").max = articles.length - 1;
showPane("story");
followLink();
