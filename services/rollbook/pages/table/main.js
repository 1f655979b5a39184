// From the address to what is shown: the door, the shelf of campaigns, or one campaign's table.

import { Api, tokenInLink } from "../shared/api.js";
import { fill } from "../shared/dom.js";
import { browserLanguage } from "../shared/languages.js";
import { currentToken, device, forgetSeat, sitWith } from "./memory.js";
import { door, outage } from "./screens/door.js";
import { shelf } from "./screens/shelf.js";
import { applyTheme } from "./shell/settings.js";
import { Sitting } from "./shell/sitting.js";
import { speak } from "./words.js";

const RETRY_MS = 3000;
const PASSING = ["unreachable", "unavailable", "timeout", "rate_limited", undefined];

let visitor = null;
let sitting = null;
let retry;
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
  const [named, ...path] = location.hash.split("/").slice(1);
  const token = currentToken(named);
  if (!token) return showAlone(() => door());
  if (token !== visitor?.token) {
    leave();
    const api = new Api(token);
    visitor = { api, token, me: await api.get("/v1/me") };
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
}

function fail(error) {
  if (PASSING.includes(error.code)) {
    if (!error.code) console.error(error);
    retry = setTimeout(() => inTurn(reload), RETRY_MS);
    return fill(document.body, outage());
  }
  if (error.code === "unauthorized") forgetSeat(currentToken());
  visitor = null;
  return showAlone(() => door(error));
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
