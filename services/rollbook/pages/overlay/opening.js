// Where in a campaign the overlay starts when it loads.

import { ApiError, campaignPath } from "../shared/api.js";

const CLOCKS_AGREE_MS = 3_000; // the Date header counts whole seconds

/**
 * The token's `campaign`, the `seq` that the audience has already seen, and `ageOf(item)` in
 * milliseconds. With a delay, the latest entries are still to be shown, even after a reload.
 */
export async function findOpening(api, delayMs) {
  const { campaign } = await api.get("/v1/me");
  if (!campaign) throw new ApiError({ code: "forbidden", message: "no one campaign" }, 403);
  const path = campaignPath(campaign, "chronicle");
  const query = { public: true, limit: delayMs > 0 ? 200 : 1 };
  const response = await api.request("GET", path, { query });
  const ageOf = clockOf(response);
  let page = await response.json();
  if (delayMs === 0) return { campaign, seq: page.seq, ageOf };
  for (;;) {
    const seen = page.items.filter((item) => ageOf(item) >= delayMs).at(-1);
    if (seen || !page.more) return { campaign, seq: seen?.seq ?? 1, ageOf };
    page = await api.get(path, { ...query, before: page.items[0].seq });
  }
}

// Entries are dated by the server's clock, which the streaming computer's may be far from.
function clockOf(response) {
  const ahead = Date.now() - Date.parse(response.headers.get("Date"));
  const correction = Math.abs(ahead) > CLOCKS_AGREE_MS ? ahead : 0;
  return (item) => (item.at ? Math.max(0, Date.now() - correction - Date.parse(item.at)) : 0);
}
