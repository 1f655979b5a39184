// The operator's campaigns, and the start of a new one.

import { campaignPath } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { LANGUAGES } from "../../shared/languages.js";
import { newId } from "../../shared/socket.js";
import { chips } from "../forms/choices.js";
import { text } from "../forms/inputs.js";
import { loadKitStyles } from "../games/kits.js";
import { idFrom } from "../ids.js";
import { rememberSeat } from "../memory.js";
import { openSettings } from "../shell/settings.js";
import { button, refusal, submitButton, whileBusy } from "../widgets/buttons.js";
import { section } from "../widgets/display.js";
import { language, t } from "../words.js";
import { frontispiece } from "./door.js";

export async function shelf({ api, token }, reload) {
  const [{ campaigns }, { games }] = await Promise.all([
    api.get("/v1/campaigns"),
    api.get("/v1/games"),
  ]);
  await Promise.all([...new Set(campaigns.map(({ game }) => game))].map(loadKitStyles));
  rememberSeat({ token, campaign: null });
  const volume = ({ id, name, game, seq }) =>
    h(
      "li",
      null,
      h(
        "a",
        { class: "volume", href: `#/${id}`, "data-game": game },
        h("b", null, name),
        h("span", null, games.find((each) => each.id === game)?.title ?? game),
        h("small", null, t("shelf.entries", { count: seq })),
      ),
    );
  return frontispiece(
    campaigns.length > 0 && [
      h("h2", { class: "rubric" }, t("shelf.title")),
      h("ul", { class: "shelf" }, campaigns.map(volume)),
    ],
    section(
      t("shelf.begin"),
      founding(
        api,
        games,
        campaigns.map(({ id }) => id),
      ),
    ),
    button(t("settings.title"), () => openSettings(reload), { icon: "adjust", kind: "quiet" }),
  );
}

function founding(api, games, taken) {
  const spec = (name, more) => ({ schema: {}, label: t(`shelf.${name}`), required: true, ...more });
  const name = text(spec("name"));
  const master = text(spec("master"));
  const id = text(spec("id", { required: false }));
  const game = chips(
    spec("game"),
    games.map((each) => ({ value: each.id, label: each.title })),
  );
  const tongues = Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }));
  const tongue = chips(spec("language", { value: language() }), tongues);
  const [problem, submit] = [refusal(), submitButton(t("shelf.create"))];

  // The id outlives a try that got no answer, so that the next one cannot found a second campaign.
  const attempt = newId();
  const found = async () => {
    const campaign = id.read() ?? id.input.placeholder;
    const send = (command) =>
      api.post(campaignPath(campaign, "commands"), { actor: "gm", ...command });
    await send({
      id: attempt,
      type: "campaign.create",
      name: name.read(),
      game: game.read(),
      language: tongue.read(),
    });
    await send({ type: "member.change", member: "gm", name: master.read() });
    location.hash = `#/${campaign}`;
  };
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, () => found().catch(problem.show));
  };
  const oninput = () => (id.input.placeholder = idFrom(name.read() ?? "", taken));
  return h(
    "form",
    { class: "stack", onsubmit, oninput },
    h("div", { class: "fields" }, name.node, master.node),
    h("div", { class: "fields" }, game.node, tongue.node, id.node),
    h("footer", null, problem.node, submit),
  );
}
