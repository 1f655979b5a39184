// The operator's campaigns, and the start of a new one.

import { campaignPath } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { LANGUAGES } from "../../shared/languages.js";
import { newId } from "../../shared/socket.js";
import { backupsSection, lostCampaigns } from "../backups/section.js";
import { Draft } from "../drafts.js";
import { chips } from "../forms/choices.js";
import { faults } from "../forms/faults.js";
import { text } from "../forms/inputs.js";
import { loadKitStyles } from "../games/kits.js";
import { idFrom } from "../ids.js";
import { rememberSeat } from "../memory.js";
import { openSettings } from "../shell/settings.js";
import { button, submitButton, whileBusy } from "../widgets/buttons.js";
import { section } from "../widgets/display.js";
import { language, speak, t } from "../words.js";
import { frontispiece } from "./door.js";

export async function shelf({ api, token }, reload) {
  const [{ campaigns }, { games }, backups] = await Promise.all([
    api.get("/v1/campaigns"),
    api.get("/v1/games"),
    api.get("/v1/backups"),
    speak(language(), "backups/"),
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
    lostCampaigns(api, backups, reload),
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
        new Draft(token, "campaign"),
      ),
    ),
    backupsSection(api, backups, reload),
    button(t("settings.title"), () => openSettings(null, reload), { icon: "adjust", kind: "quiet" }),
  );
}

function founding(api, games, taken, draft) {
  const kept = draft.read() ?? {};
  const spec = (name, more) => ({
    schema: {},
    label: t(`shelf.${name}`),
    required: true,
    value: kept[name],
    ...more,
  });
  const name = text(spec("name"));
  const master = text(spec("master"));
  const id = text(spec("id", { required: false }));
  const game = chips(
    spec("game"),
    games.map((each) => ({ value: each.id, label: each.title })),
  );
  const tongues = Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }));
  const tongue = chips(spec("language", { value: kept.language ?? language() }), tongues);
  const [problem, submit] = [faults(), submitButton(t("shelf.create"))];
  name.node.dataset.field = "name";
  master.node.dataset.field = "game_master_name";
  id.node.dataset.field = "campaign";

  // The id outlives a try that got no answer, so that the next one cannot found a second campaign.
  const attempt = newId();
  const found = async () => {
    const campaign = id.read() ?? id.input.placeholder;
    await api.post(campaignPath(campaign, "commands"), {
      id: attempt,
      actor: "gm",
      type: "campaign.create",
      name: name.read(),
      game: game.read(),
      language: tongue.read(),
      game_master_name: master.read(),
    });
    draft.drop();
    location.hash = `#/${campaign}`;
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (problem.check(event.target)) whileBusy(submit, () => found().catch(problem.show));
  };
  const suggestId = () => (id.input.placeholder = idFrom(name.read() ?? "", taken));
  const oninput = ({ target }) => {
    suggestId();
    // Unless it was chosen, the campaign's language follows the page's.
    if (tongue.node.contains(target)) kept.language = tongue.read();
    const typed = { name: name.read(), master: master.read(), id: id.read(), game: game.read() };
    draft.keep({ ...kept, ...typed });
  };
  if (kept.name) suggestId();
  return h(
    "form",
    { class: "stack", novalidate: true, onsubmit, oninput },
    h("div", { class: "fields" }, name.node, master.node),
    games.map((each) => each.is_generic && h("p", { class: "aside" }, t("shelf.generic", each))),
    h("div", { class: "fields" }, game.node, tongue.node, id.node),
    h("footer", null, problem.node, submit),
  );
}
