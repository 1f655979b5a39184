// The overlay's options, as they are spelt in its URL. docs/players/streaming.md describes them.

import { address } from "../shared/api.js";
import { LANGUAGES } from "../shared/languages.js";
import { SOUNDS } from "./sounds.js";

const USUAL_WIDGETS = ["roll", "company", "journey", "combat", "ticker", "handout"];
export const WIDGETS = [...USUAL_WIDGETS, "map"];
export const POSITIONS = [
  ["top-left", "top", "top-right"],
  ["left", "center", "right"],
  ["bottom-left", "bottom", "bottom-right"],
].flat();
export const THEMES = ["ember", "parchment", "lacquer"];

const oneOf = (choices, usual) => ({
  usual,
  read: (text) => choices.find((each) => each === text),
});

const between = (min, max, usual) => ({
  usual,
  min,
  max,
  read(text) {
    const number = Number.parseFloat(text.replace(",", "."));
    return Number.isNaN(number) ? undefined : Math.min(max, Math.max(min, number));
  },
});

const listOf = (allowed, usual) => ({
  usual,
  read(text) {
    const items = text.split(/[\s,]+/).filter(allowed);
    return items.length > 0 ? items : undefined;
  },
});

export const OPTIONS = {
  widgets: listOf((name) => WIDGETS.includes(name), USUAL_WIDGETS),
  characters: listOf(Boolean, []),
  position: oneOf(POSITIONS, "bottom"),
  scale: between(0.5, 3, 1),
  theme: oneOf(THEMES, "ember"),
  language: oneOf(Object.keys(LANGUAGES), ""),
  delay: between(0, 900, 0),
  hold: between(0, 600, 12),
  summary: between(0, 600, 0),
  banners: listOf(Boolean, []),
  volume: between(0, 100, 70),
  session: between(0, 1e6, 0),
  speed: between(0.25, 100, 1),
  pause: between(0, 600, 0),
};

/** The options that are given for each cue, such as `sound.ID`. A scene's name keeps its case. */
const FOR_EACH_CUE = [
  ["sounds", "sound.", (text) => oneOf(Object.keys(SOUNDS)).read(text.toLowerCase())],
  ["scenes", "scene.", (text) => text],
];

/** A value that makes no sense counts as left out: on stream there is nobody to tell. */
export function readOptions(query) {
  const given = new URLSearchParams(query);
  const options = Object.fromEntries(
    Object.entries(OPTIONS).map(([name, { read, usual }]) => [
      name,
      read((given.get(name) ?? "").trim().toLowerCase()) ?? usual,
    ]),
  );
  for (const [name, prefix, read] of FOR_EACH_CUE) {
    const pairs = [...given]
      .filter(([key]) => key.startsWith(prefix))
      .map(([key, text]) => [key.slice(prefix.length), read(text.trim())]);
    options[name] = new Map(pairs.filter(([, value]) => value));
  }
  return options;
}

/** The token goes in the fragment, which a browser never sends, so no access log holds it. */
export function overlayLink(options, token) {
  const link = address("/overlay");
  const cues = FOR_EACH_CUE.flatMap(([name, prefix]) =>
    [...options[name]].map(([cue, value]) => `${prefix}${cue}=${encodeURIComponent(value)}`),
  );
  link.search = Object.entries(OPTIONS)
    .filter(([name, { usual }]) => String(options[name]) !== String(usual))
    .map(([name]) => `${name}=${options[name]}`)
    .concat(cues)
    .join("&");
  if (token) link.hash = new URLSearchParams({ token });
  return link.href;
}
