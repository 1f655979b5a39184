// Shutting every other browser out of a seat, such as that of whoever made its link.

import { h } from "../../shared/dom.js";
import { device } from "../memory.js";
import { takeSeat } from "../seats.js";
import { button, tryButton } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { t } from "../words.js";

/** @typedef {{ campaign: string, member: string, link: string }} Me */

/**
 * Asks until it is answered, if a former game master may have kept this seat.
 *
 * @param {{ token: string, me: Me, doubts: number }} visitor
 */
export function askAboutOtherDevices({ token, me, doubts }) {
  const answered = `devices.${me.link}`;
  if (doubts <= (device.get(answered) ?? 0)) return;
  const keep = () => {
    device.set(answered, doubts);
    dialog.close();
  };
  const doubt = h("p", { class: "advice" }, t("devices.doubt", { number: doubts }));
  const dialog = openOtherDevices(token, me, doubt, button(t("devices.mine"), keep));
}

/**
 * @param {string} token
 * @param {Me} me
 * @param {Node} [doubt]
 * @param {Node} [otherAnswer]
 */
export function openOtherDevices(token, me, doubt, otherAnswer) {
  const renew = async () => {
    await takeSeat(token, "/seats/renewal");
    // Notices end with the link that asked for them.
    device.set(`push.${me.campaign}.${me.member}`, null);
    location.reload();
  };
  return openDialog(
    { title: t("devices.title") },
    doubt,
    h("p", null, t("devices.explained")),
    h(
      "div",
      { class: "row" },
      tryButton(t("devices.end"), renew, { kind: "primary" }),
      otherAnswer,
    ),
  );
}
