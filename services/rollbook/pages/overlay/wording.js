// The pages' own few labels. Everything about a game comes from the gateway, already worded.

import en from "./wording/en.js";
import es from "./wording/es.js";

export function wordsIn(language) {
  return language === "es" ? es : en;
}
