// What is shown with no way in: no link, a dead one, or no gateway.

import { tokenInLink } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { text } from "../forms/inputs.js";
import { seats } from "../memory.js";
import { seatList } from "../shell/settings.js";
import { submitButton } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";
import { explain, t } from "../words.js";

export function frontispiece(...content) {
  return h(
    "main",
    { class: "frontispiece" },
    h("header", null, icon("die"), h("h1", null, "Rollbook"), h("p", null, t("motto"))),
    h("div", { class: "stack" }, content),
  );
}

export function door(error) {
  const link = text({ schema: {}, label: t("door.link"), required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = new URLSearchParams({ token: tokenInLink(link.read() ?? "") ?? link.read() });
  };
  return frontispiece(
    h(
      "form",
      { class: "card stack", onsubmit },
      error && h("p", { class: "refusal", role: "alert" }, explain(error)),
      h("p", null, t("door.explained")),
      h("div", { class: "fields" }, link.node, submitButton(t("door.enter"))),
      seatList(seats()),
    ),
  );
}

export function outage() {
  return frontispiece(h("p", { class: "card", role: "status" }, t("door.outage")));
}
