// Language, light or dark, and the seats that this browser remembers.

import { h } from "../../shared/dom.js";
import { LANGUAGES } from "../../shared/languages.js";
import { chips } from "../forms/choices.js";
import { currentToken, device, seats, sitWith } from "../memory.js";
import { SeatPush } from "../notices/push.js";
import { leaveSeat } from "../seats.js";
import { button } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { t } from "../words.js";
import { openOtherDevices } from "./other-devices.js";

export function applyTheme() {
  document.documentElement.dataset.theme = device.get("theme") ?? "auto";
}

export function openSettings(table, reload) {
  const languages = Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }));
  const themes = ["light", "dark"].map((value) => ({ value, label: t(`settings.${value}`) }));
  const signOut = async () => {
    // The link is forgotten even if the gateway cannot be told.
    if (table) await new SeatPush(table).stop().catch(() => {});
    await leaveSeat(currentToken());
  };
  const otherDevices = () => openOtherDevices(currentToken(), table.me);
  openDialog(
    { title: t("settings.title") },
    preference("language", languages, reload),
    preference("theme", themes, applyTheme),
    seatList(seats().filter(({ token }) => token !== currentToken())),
    table?.me.kind === "member" &&
      h("div", { class: "row" }, button(t("devices.title"), otherDevices)),
    h("div", { class: "row" }, button(t("settings.forget"), signOut, { icon: "key" })),
    h("p", { class: "aside" }, t("settings.forget_explained")),
  );
}

export function seatList(others) {
  const draw = ({ token, label }) => {
    const sit = () => {
      sitWith(token);
      location.assign(location.pathname);
    };
    return button(label ?? t("shelf.title"), sit, { icon: "book" });
  };
  return (
    others.length > 0 && [
      h("h3", { class: "rubric" }, t("settings.seats")),
      h("div", { class: "row" }, others.map(draw)),
    ]
  );
}

function preference(name, options, apply) {
  const spec = { schema: {}, label: t(`settings.${name}`), blank: t("settings.automatic") };
  const { node, read } = chips({ ...spec, value: device.get(name) ?? undefined }, options);
  node.addEventListener("change", () => {
    device.set(name, read() ?? null);
    apply();
  });
  return node;
}
