// Taking a seat, and the gateway's cookie, which gives it back after the browser's storage is gone.

import { Api } from "../shared/api.js";
import { device, forgetSeat, rememberSeat, replaceToken, tab } from "./memory.js";
import { invitePeopleTo } from "./screens/invitation.js";

/** @typedef {{ campaign?: string | null, member?: string | null }} Seat Null for the operator. */

const KEPT = "/seats/kept";
const cookies = new Api("");

/**
 * Trades a link's token for the seat's own key, and renews the cookie.
 *
 * @param {string} token
 * @param {string} [route]
 */
export async function takeSeat(token, route = "/seats/key") {
  const secure = location.protocol === "https:" || null;
  const taken = await new Api(token).post(route, null, { secure });
  const { key, me, public_url, doubtful_openings } = taken;
  replaceToken(token, key);
  invitePeopleTo(public_url);
  askToKeepStorage();
  return { api: new Api(key), token: key, me, doubts: doubtful_openings };
}

/** Before anything else. Until the gateway answers, the seats in its cookies are not given up. */
export async function recallSeats() {
  await dropCookies();
  if (device.get("seats")) return;
  for (const { key, campaign, member } of (await cookies.get(KEPT)).seats) {
    rememberSeat({ token: key, campaign, member, label: campaign && `${campaign} · ${member}` });
  }
  device.set("seats", device.get("seats") ?? []);
}

/**
 * Forgets a seat, with its drafts. If the gateway is away, its cookie goes at the next visit.
 *
 * @param {string} token
 */
export async function leaveSeat(token) {
  const seat = forgetSeat(token);
  if (seat) device.set("left", [...left(), { campaign: seat.campaign, member: seat.member }]);
  await dropCookies().catch(() => {});
  location.assign(location.pathname);
}

/** @returns {Seat[]} */
function left() {
  return device.get("left") ?? [];
}

async function dropCookies() {
  for (const query of left()) {
    await cookies.request("DELETE", KEPT, { query });
    device.set("left", left().slice(1));
  }
}

/** The receipts are nowhere else. Firefox puts the question to the reader, so once a tab will do. */
function askToKeepStorage() {
  if (tab.get("askedToKeep")) return;
  tab.set("askedToKeep", true);
  navigator.storage?.persist?.().catch(() => {});
}
