// The story to read, and the log to keep.

import { campaignPath } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { menu } from "../forms/choices.js";
import { labelled, toggle } from "../forms/inputs.js";
import { saveFile } from "../save-file.js";
import { sessionName } from "../shell/masthead.js";
import { tryButton } from "../widgets/buttons.js";
import { section } from "../widgets/display.js";
import { t } from "../words.js";

const TIMED = { vtt: "vtt", chapters: "chapters.txt" };
const ENDINGS = { html: "html", markdown: "md", bbcode: "bbcode.txt", text: "txt", ...TIMED };

export function downloadsSection(table) {
  const formats = Object.keys(ENDINGS).map((value) => ({ value, label: t(`downloads.${value}`) }));
  const format = menu({ schema: {}, label: t("downloads.format"), required: true }, formats);
  const session = menu({ schema: {}, label: t("downloads.session"), blank: t("downloads.whole") });
  table.follow(session.node, () => {
    session.offer(
      table.company.sessions.map((each) => ({ value: each.number, label: sessionName(each) })),
    );
  });
  const began = h("input", { type: "datetime-local", step: 1 });
  const start = labelled({ label: t("downloads.start") }, "text", began);
  start.hidden = true;
  const secrets = toggle({ label: t("downloads.secrets") });
  const arrange = () => {
    start.hidden = !(format.read() in TIMED);
    secrets.node.hidden = !start.hidden || table.hidesSecrets;
  };
  arrange();
  format.node.addEventListener("input", arrange);
  const replay = () => {
    const query = {
      format: format.read(),
      session: session.read(),
      secrets: (!secrets.node.hidden && secrets.read()) || null,
      start: !start.hidden && began.value ? new Date(began.value).toISOString() : null,
    };
    return save(
      table,
      ["replay"],
      query,
      `${[table.id, query.session].filter(Boolean).join("-")}.${ENDINGS[query.format]}`,
    );
  };
  const exportLog = () => save(table, ["export"], {}, `${table.id}.jsonl`);
  const bundle = () => save(table, ["bundle"], {}, `${table.id}.zip`);
  const isWhole = table.isGameMaster && !table.hidesSecrets;
  return section(
    t("downloads.title"),
    h(
      "div",
      { class: "fields" },
      session.node,
      format.node,
      start,
      secrets.node,
      tryButton(t("downloads.replay"), replay, { icon: "download" }),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "p",
        { class: "aside grow" },
        t(isWhole ? "downloads.with_secrets" : "downloads.without_secrets"),
      ),
      tryButton(t("downloads.export"), exportLog, { icon: "download" }),
      tryButton(t("downloads.bundle"), bundle, { icon: "download" }),
    ),
  );
}

// A plain link cannot carry the token, so the file is fetched first.
export async function save(table, route, query, name) {
  const response = await table.api.request("GET", campaignPath(table.id, ...route), {
    query: { ...table.eyes, ...query },
  });
  saveFile(await response.blob(), name);
}
