import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { claimStateFolder } from "../../src/kiosk/node/state-folder.ts";
import { launchBrowser } from "../../src/server/browser.ts";
import { temporaryFolder } from "../helpers/command.js";
import { RunningShow } from "../helpers/show.js";

test("a caretaker skips, blacks out and restarts a show, and only a person lifts the blackout", async () => {
  const cwd = temporaryFolder();
  const play = ["weave", "glass"].map((piece) => ({
    piece,
    set: { side: 16, "frame.texture": 0 },
    duration: "1h",
  }));
  writeFileSync(join(cwd, "show.yaml"), stringify({ version: 1, fade: "0.2s", play }));
  const start = async () => {
    const started = await RunningShow.start(["show.yaml"], { cwd, size: "160,100" });
    onTestFinished(() => started.stop());
    await started.playing();
    return started;
  };
  let show = await start();
  const master = () => show.evaluate(() => somscape.player.composition.moment().values.master);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.on("dialog", (dialog) => dialog.accept());
  const press = async (name) => {
    if (page.url() !== show.url) await page.goto(show.url);
    await page.getByText("Running since").waitFor();
    await page.getByRole("button", { name, exact: true }).click({ timeout: 60_000 });
  };

  const post = async (headers) => (await fetch(`${show.url}blackout`, { method: "POST", headers })).status;
  const own = { "somscape-show": encodeURIComponent(show.state) };
  const refused = [{}, { "somscape-show": "other" }, { ...own, origin: "https://elsewhere.example" }];
  expect(await Promise.all(refused.map(post))).toEqual([421, 421, 403]);
  expect((await show.status()).blackout).toBe(false);
  symlinkSync(show.state, join(cwd, "link"));
  await expect(claimStateFolder(join(cwd, "link"))).rejects.toThrow("already running");

  await press("Blackout");
  await press("Next");
  const { pid } = await show.until(({ now }) => now.entry === 1 && now.seconds > 0.5);
  expect(await master()).toBe(0);
  await page.getByText("The screen is blacked out").waitFor();

  await press("Restart");
  const restarted = await show.until((status) => status.pid !== pid && status.state === "playing");
  expect([restarted.now.entry, await master()]).toEqual([0, 0]);

  await show.stop();
  show = await start();
  expect(await master()).toBe(0);
  await press("Lift the blackout");
  await expect.poll(master, { timeout: 30_000 }).toBe(1);
});
