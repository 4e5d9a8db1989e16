import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../../../src/server/server.ts";
import { WorkFolder } from "../../../src/server/work/work-folder.ts";
import { studioRoutes } from "../../../src/studio/node/routes.ts";
import { joinSession } from "../../helpers/session.js";
import { openProfile, stopRecordingRequests } from "../profile.js";

export const quantile = (numbers, share) =>
  numbers.toSorted((a, b) => a - b)[Math.min(numbers.length - 1, Math.floor(share * numbers.length))];

/** Runs in every page. In the output window it lists each frame's start and length in `frameLog`. */
function instrument() {
  if (location.protocol !== "http:") return;
  window.clock = () => performance.timeOrigin + performance.now();
  if (!location.pathname.endsWith("output.html")) return;
  window.frameLog = [];
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request(async (time) => {
      const began = window.clock();
      await callback(time);
      window.frameLog.push({ began, took: window.clock() - began, seen: window.look?.() });
    });
}

/** Plays a piece in the output window, with the studio as its remote, for as long as `use` takes. */
export async function withRig({ size, light, scripts = [] }, use, served = undefined) {
  const work = mkdtempSync(join(tmpdir(), "somscape-bench-"));
  const server = served ?? (await serve({ routes: studioRoutes(new WorkFolder(join(work, "work"))) }));
  const context = await openProfile(join(work, "profile"), { width: 800, height: 500 });
  const browser = context.browser();
  try {
    const [width, height] = size.split("x").map(Number);
    context.setDefaultTimeout(300_000);
    for (const script of [instrument, ...scripts]) await context.addInitScript(script);
    const [studio] = context.pages();
    await studio.goto(`${server.url}?${new URLSearchParams({ piece: "weave", ...light })}`);
    for (const name of ["Perform", "Output"]) await studio.getByRole("button", { name, exact: true }).click();
    await studio.locator('[data-key="size"] input').fill(size);
    await studio.keyboard.press("Enter");
    const [output] = await Promise.all([
      context.waitForEvent("page"),
      studio.getByText("Open the output window").click(),
    ]);
    await output.setViewportSize({ width, height });
    await output.waitForFunction(() => window.frameLog.length > 30, null, { polling: 200 });
    await Promise.all([studio, output].map(stopRecordingRequests));
    await studio.evaluate(joinSession);
    const send = (command) => studio.evaluate((command) => window.send(command), command);
    const session = await context.newCDPSession(output);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const metrics = async () =>
      Object.fromEntries(
        (await session.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]),
      );
    return await use({ browser, studio, output, session, send, metrics });
  } finally {
    await Promise.all([context.close(), served ?? server.close()]);
    rmSync(work, { recursive: true, force: true });
  }
}

/** Stops the output's frames. The result turns one by hand, after `first`, and gives the thread's `ms` since the last, `from` and `to` which second. */
export async function holdFrames({ output, metrics }) {
  await output.evaluate(
    () =>
      new Promise((held) => {
        let now = performance.now();
        window.requestAnimationFrame = (frame) => {
          window.turn = () => frame((now += 1000 / 60));
          held();
        };
      }),
  );
  let now = await metrics();
  return async (first) => {
    const before = now;
    await first?.();
    await output.evaluate(() => window.turn());
    now = await metrics();
    return { ms: 1000 * (now.ThreadTime - before.ThreadTime), from: before.Timestamp, to: now.Timestamp };
  };
}
