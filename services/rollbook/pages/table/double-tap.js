// Two taps in quick succession are one, even if the first brought another button under the finger.

export const DOUBLE_TAP_MS = 500;

const { classList } = document.documentElement;
let timer;

/** For a moment no button takes a tap (see controls.css). The keyboard is not slowed. */
export function settle() {
  classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => classList.remove("settling"), DOUBLE_TAP_MS);
}

export function isSettling() {
  return classList.contains("settling");
}
