// The languages that the pages speak, each by its own name.

export const LANGUAGES = { en: "English", es: "Español" };

export function browserLanguage() {
  return navigator.languages.map((tag) => tag.slice(0, 2)).find((id) => id in LANGUAGES) ?? "en";
}
