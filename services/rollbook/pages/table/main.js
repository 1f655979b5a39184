// From the address to what is shown: the door, the shelf of campaigns, or one campaign's table.

import { tokenInLink } from "../shared/api.js";
import { fill } from "../shared/dom.js";
import { browserLanguage } from "../shared/languages.js";
import { currentToken, device, noteTurnedAway, seats, sitWith } from "./memory.js";
import { door, isOperators, outage } from "./screens/door.js";
import { shelf } from "./screens/shelf.js";
import { recallSeats, takeSeat } from "./seats.js";
import { askAboutOtherDevices } from "./shell/other-devices.js";
import { applyTheme } from "./shell/settings.js";
import { Sitting } from "./shell/sitting.js";
import { speak } from "./words.js";

const RETRY_MS = 3000;
const PASSING = ["unreachable", "unavailable", "timeout", "rate_limited", undefined];

let visitor = null;
let sitting = null;
let retry;
let shownFailure = null;
let queue = Promise.resolve();

/** Changes of address and of preference are taken one at a time, so none overtakes another. */
function inTurn(step) {
  clearTimeout(retry);
  queue = queue.then(step).catch(fail).catch(console.error);
}

async function route() {
  const offered = tokenInLink();
  if (offered) {
    sitWith(offered);
    history.replaceState(null, "", location.pathname);
  }
  await recallSeats();
  const [named, ...path] = location.hash.split("/").slice(1);
  const token = currentToken(named);
  if (!token) return showAlone(() => door());
  const isNew = token !== visitor?.token;
  if (isNew) {
    leave();
    visitor = await takeSeat(token);
  }
  const campaign = visitor.me.campaign ?? named;
  if (!campaign) return showAlone(() => shelf(visitor, () => inTurn(route)));
  if (campaign !== sitting?.table.id) {
    leave();
    sitting = new Sitting(visitor, campaign, {
      reload: () => inTurn(reload),
      refused: (error) => inTurn(() => fail(error)),
    });
  }
  await sitting.show(campaign === named ? path : []);
  if (isNew) askAboutOtherDevices(visitor);
  shownFailure = null;
}

function reload() {
  sitting?.clear();
  return route();
}

function leave() {
  sitting?.close();
  sitting = null;
}

async function showAlone(draw) {
  leave();
  await speak(device.get("language") ?? browserLanguage());
  document.title = "Rollbook";
  fill(document.body, await draw());
  shownFailure = null;
}

/** Whatever the server says, the seat and its drafts are kept. Only a revoked link is not retried. */
async function fail(error) {
  if (!error.revoked) retry = setTimeout(() => inTurn(reload), RETRY_MS);
  if (PASSING.includes(error.code)) {
    if (!error.code) console.error(error);
    shownFailure = null;
    return fill(document.body, outage());
  }
  const token = currentToken();
  visitor = null;
  if (error.code === "unauthorized") noteTurnedAway(token);
  // An operator's link that has expired is no reason to shut out a browser that is already in.
  const operator = seats().find(({ campaign, turnedAway }) => campaign === null && !turnedAway);
  if (error.code === "unauthorized" && isOperators(token) && operator) {
    sitWith(operator.token);
    return inTurn(route);
  }
  leave();
  // Drawn again at each try, the door would lose what is being pasted into it.
  const failure = `${token} ${error.message}`;
  if (failure !== shownFailure) await showAlone(() => door(error, token));
  shownFailure = failure;
}

applyTheme();
addEventListener("hashchange", () => inTurn(route));
// A held key is one press, not a roll for every repeat.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea"))
    event.preventDefault();
});
inTurn(async () => {
  await speak(device.get("language") ?? browserLanguage());
  await route();
});
