import { TICK_RATE } from "../../sketch/clock.ts";

// Sends a message at each tick, but only once the page has answered the last, so that they never pile up.

const TICK_MS = 1000 / TICK_RATE;

function sendNext(): void {
  const now = performance.now();
  setTimeout(() => postMessage(null), Math.ceil((Math.floor(now / TICK_MS + 0.1) + 1) * TICK_MS - now));
}

addEventListener("message", sendNext);
sendNext();
