// Reading from the gateway again and again, within its rate limit.

const PAUSE_MS = 250;
const RETRY_MS = 2000;

/**
 * A function that asks for `read` to be run. Runs never overlap, a burst of requests gets one more
 * run, and a run that the gateway failed is tried again for as long as `isWanted()`.
 */
export function paced(read, isWanted) {
  let isRunning = false;
  let isDue = false;
  const retry = (error) => {
    if (!error.code) console.error(error);
    isDue = true;
    return RETRY_MS;
  };
  return async () => {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    do {
      isDue = false;
      const pause = await read().then(() => PAUSE_MS, retry);
      await new Promise((resolve) => setTimeout(resolve, pause));
    } while (isDue && isWanted());
    isRunning = false;
  };
}
