// Roll dice, then print the campaign as it is played, until Ctrl-C. Node 20, no dependencies.
// Needs ROLLBOOK_URL, and a member's token as ROLLBOOK_TOKEN.
//   node examples/node.mjs 2d6+1
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const { ROLLBOOK_URL, ROLLBOOK_TOKEN } = process.env;
if (!ROLLBOOK_URL || !ROLLBOOK_TOKEN) fail("Set ROLLBOOK_URL and ROLLBOOK_TOKEN.");

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Asks until there is an answer. That is safe for a command because its id stays the same. */
async function ask(path, options = {}) {
  const headers = { authorization: `Bearer ${ROLLBOOK_TOKEN}`, ...options.headers };
  const url = new URL(`${ROLLBOOK_URL}/v1/${path}`);
  for (;;) {
    const response = await fetch(url, { ...options, headers }).catch(() => null);
    if (response?.ok) return response;
    if (response && ![429, 502, 503, 504].includes(response.status)) {
      fail((await response.json()).error.message);
    }
    console.error("Waiting for Rollbook…");
    await response?.body?.cancel();
    await sleep(1000 * (Number(response?.headers.get("retry-after")) || 1));
  }
}

/** The items after `seq`, resuming from the last one whenever the stream breaks. */
async function* follow(campaign, seq) {
  for (;;) {
    const headers = { "last-event-id": String(seq) };
    const response = await ask(`campaigns/${campaign}/feed`, { headers });
    let unfinished = "";
    try {
      for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
        const lines = (unfinished + text).split("\n");
        unfinished = lines.pop();
        for (const line of lines.filter((each) => each.startsWith("data:"))) {
          const item = JSON.parse(line.slice("data:".length));
          seq = item.seq;
          yield item;
        }
      }
    } catch (error) {
      console.error(`The feed broke: ${error.message}`);
    }
    await sleep(250);
  }
}

const { campaign } = await (await ask("me")).json();
const command = { id: randomUUID(), type: "dice.roll", formula: process.argv[2] ?? "2d6+1" };
const body = JSON.stringify(command);
const reply = await (await ask(`campaigns/${campaign}/commands`, { method: "POST", body })).json();

for await (const item of follow(campaign, reply.seq - 1)) {
  // A secret entry comes with no lines. Control characters in players' text could drive the terminal.
  const texts = [...(item.lines ?? []).map((line) => line.text), item.note].filter(Boolean);
  if (texts.length) console.log(`#${item.seq}`, texts.join(" ").replace(/\p{Cc}/gu, " "));
}
