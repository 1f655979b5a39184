// A screen whose code, styles and labels are loaded only when it is opened.

import { h } from "../../shared/dom.js";
import { speakOf } from "../words.js";

/**
 * Its folder holds `screen.js`, `wording/` and a stylesheet named as the folder.
 *
 * @param {string} folder
 * @param {string} name What `screen.js` calls the function that draws it.
 */
export function loadedLater(folder, name) {
  return async (/** @type {unknown[]} */ ...given) => {
    const [module] = await Promise.all([
      import(new URL(`../${folder}/screen.js`, import.meta.url).href),
      loadStyles(new URL(`../${folder}/${folder}.css`, import.meta.url).href),
      speakOf(`${folder}/`),
    ]);
    return module[name](...given);
  };
}

/** @param {string} href */
export function loadStyles(href) {
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return null;
  return new Promise((resolve) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
  });
}
