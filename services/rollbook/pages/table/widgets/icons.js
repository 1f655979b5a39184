// Line icons on a grid of 24.

import { svg } from "../../shared/dom.js";

const PATHS = {
  adjust: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  banner: "M6 21V3m0 1.5h13l-3.5 4.5 3.5 4.5H6",
  bell: "M4.5 17.5c2-2 2-4 2-7a5.5 5.5 0 0 1 11 0c0 3 0 5 2 7zM10 20.5h4M12 3v2",
  book: "M12 6.5c-2-1.7-5-2-9-1.7V18c4-.3 7 0 9 1.7 2-1.7 5-2 9-1.7V4.8c-4-.3-7 0-9 1.7v13",
  chain:
    "M10 14l4-4M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  close: "M6 6l12 12M18 6 6 18",
  coins:
    "M4 7.5c0-3.3 12-3.3 12 0s-12 3.3-12 0v4c0 1.6 2.5 2.4 5 2.5M16 7.5v3M9 14c0-3.3 11-3.3 11 0s-11 3.3-11 0v3.5c0 3.3 11 3.3 11 0V14",
  company:
    "M9 11a3.2 3.2 0 1 0 0-6.4A3.2 3.2 0 0 0 9 11zM3 19.5c0-7.5 12-7.5 12 0M15.5 5a3.1 3.1 0 0 1 0 6m2 3.3c2.3.8 3.5 2.5 3.5 5.2",
  copy: "M9 9h11v11H9zM15 6V4H4v11h2",
  die: "M12 2l8.7 5v10L12 22l-8.7-5V7zM12 6.5l5.2 9H6.8zM12 2v4.5M3.3 7l8.7-.5 8.7.5-3.5 8.5L12 22l-5.2-6.5zm3.5 8.5L3.3 17m13.9-1.5 3.5 1.5",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  drop: "M12 3c3 4.5 6.5 7.5 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 10.5 9 7.5 12 3zM9 14.5a3 3 0 0 0 3 3",
  eye: "M2.5 12c5-8.5 14-8.5 19 0-5 8.5-14 8.5-19 0zM12 14.7a2.7 2.7 0 1 0 0-5.4 2.7 2.7 0 0 0 0 5.4z",
  hearth: "M3 11.5 12 4l9 7.5M5.5 10v10h13V10M12 17.5c-3-1-2-3.5 0-6 2 2.5 3 5 0 6z",
  hourglass: "M6 3h12M6 21h12M7.5 3c0 7 9 11 9 18M16.5 3c0 7-9 11-9 18",
  key: "M8 19.5a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM11 12.5 19.5 4M16.5 7l3 3M14 9.5l2 2",
  left: "M14.5 6l-6 6 6 6",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  minus: "M6 12h12",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  more: "M5 12h.5M11.75 12h.5M18.5 12h.5",
  mountain: "M2.5 19 9 6.5l4 7.5 3-4.5 5.5 9.5zM6.8 11l2.2 1.5 2-2",
  plus: "M6 12h12M12 6v12",
  quill: "M4 21C7 12 11 4 21 3c-1 7-4 13-13 13M11 12.5h6.5",
  right: "M9.5 6l6 6-6 6",
  screen: "M3 5h18v11H3zM8.5 20h7M12 16v4",
  seal: "M12 3l7.5 2.7V12c0 4.5-3.5 7.5-7.5 9-4-1.5-7.5-4.5-7.5-9V5.7zM8.7 12l2.4 2.4 4.3-4.8",
  sheet: "M6 3h9l4 4v14H6zM9.5 11h6M9.5 14.5h6M9.5 18h3",
  speech: "M4 5h16v11h-9l-4.5 4v-4H4z",
  swords: "M4 4l13 13m-3 2 5-5m-2 3 3.5 3.5M20 4 7 17m3 2-5-5m2 3-3.5 3.5",
  undo: "M8.5 4.5 4 9l4.5 4.5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  veil: "M3 9c4.5 7.5 13.5 7.5 18 0M12 14.7V18m-5-4.8L5 16m12-2.8 2 2.8",
};

/** An icon says nothing to a screen reader: the control that holds it has the name. */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
