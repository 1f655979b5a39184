// The page's own labels. Whatever belongs to a game's rules comes worded from the gateway.

const NEAR_MS = 5 * 86_400_000;

let labels = {};

export function language() {
  return document.documentElement.lang;
}

/** Loads the labels of the page, and those of `folders`, each of which holds a `wording/`. */
export async function speak(chosen, ...folders) {
  labels = await labelsIn(chosen, ["./", ...folders]);
  document.documentElement.lang = chosen;
}

/** Adds the labels of a folder, until the next `speak`. */
export async function speakOf(folder) {
  Object.assign(labels, await labelsIn(language(), [folder]));
}

async function labelsIn(chosen, folders) {
  const files = folders.map(async (folder) => {
    // A kit may speak only English, or have no labels at all.
    for (const spoken of new Set([chosen, "en"])) {
      const response = await fetch(new URL(`${folder}wording/${spoken}.json`, import.meta.url));
      if (response.ok) return response.json();
      if (response.status !== 404) throw new Error(`HTTP ${response.status}`);
    }
  });
  return Object.assign({}, ...(await Promise.all(files)));
}

/** A label, with its `{names}` filled in. */
export function t(key, values = {}) {
  if (!(key in labels)) console.error(`no label ${key}`);
  return (labels[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** An error in words. The page has better ones for a dead link, and the only ones for a dead line. */
export function explain(error) {
  if (error.code === "unauthorized") return t(error.revoked ? "error.revoked" : "error.unknown_link");
  const worded = error.wording?.[language()];
  return capitalised(worded ?? labels[`error.${error.code}`] ?? error.message);
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Such as "Ana, Ben and Cleo". */
export function listed(names) {
  return new Intl.ListFormat(language()).format(names);
}

export function percent(chance) {
  const format = { style: "percent", maximumFractionDigits: 1 };
  return (chance.percent / 100).toLocaleString(language(), format);
}

/** As `moment`, but shorter within a few days of now, where the weekday tells the date. */
export function nearMoment(iso) {
  const date = new Date(iso);
  const isToday = date.toDateString() === new Date().toDateString();
  if (isToday || Math.abs(date - Date.now()) > NEAR_MS) return moment(iso);
  return date.toLocaleString(language(), { weekday: "long", hour: "numeric", minute: "2-digit" });
}

/** The time of day, with the date unless it is today's. */
export function moment(iso) {
  const date = new Date(iso);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(language(), {
    timeStyle: "short",
    dateStyle: isToday ? undefined : "medium",
  });
}
