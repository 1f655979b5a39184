// The overlay. It never shows an error on stream: `data-state` on <html> says how it is doing.

import { tokenInLink } from "../shared/api.js";
import { Broadcast } from "./broadcast.js";
import { adoptCustomCss } from "./custom-css.js";
import { readOptions } from "./options.js";
import { Stage } from "./stage.js";

adoptCustomCss();

const options = readOptions(location.search);
const stage = new Stage(options);
const token = tokenInLink();

if (token) new Broadcast(token, options, stage).start();
else stage.state = "refused";

// A link that differs only in its token does not load the page again by itself.
addEventListener("hashchange", () => location.reload());

// The set-up page's sample roll.
addEventListener("message", ({ origin, data }) => {
  if (origin === location.origin && data?.sample) stage.rehearse(data.sample);
});
