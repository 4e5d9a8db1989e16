import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { OFFLINE } from "../../src/server/browser-process.ts";
import { graphicsSetups } from "../../src/server/graphics.ts";
import { BROWSER, needProgram } from "../../src/server/programs.ts";
import { startServer } from "../helpers/work.js";
import { DISPLAY, startDesktop, until } from "./desktop.js";
import { watchPages } from "./pages.js";

/** This desktop has no GPU. */
export const CHROMIUM_FLAGS = graphicsSetups([]).find(({ kind }) => kind === "llvmpipe").args;

const FIREFOX_PREFERENCES = {
  // It can reach nothing but this machine's own address.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "browser.preonboarding.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.download.alwaysOpenPanel": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "webgl.force-enabled": true,
};

/** The program and arguments that open an address in each browser, with a new profile in this folder. */
const BROWSERS = {
  Chromium(url, profile, flags) {
    mkdirSync(join(profile, "Default"));
    writeFileSync(
      join(profile, "Default/Preferences"),
      JSON.stringify({ download: { prompt_for_download: true } }),
    );
    const quiet = ["--no-first-run", "--disable-component-update", "--password-store=basic", "--test-type"];
    const root = process.getuid() === 0 ? ["--no-sandbox"] : [];
    const args = [
      ...OFFLINE,
      ...CHROMIUM_FLAGS,
      ...quiet,
      ...root,
      ...flags,
      `--user-data-dir=${profile}`,
      url,
    ];
    return [needProgram(BROWSER, "Testing"), args];
  },
  Firefox(url, profile) {
    const lines = Object.entries(FIREFOX_PREFERENCES).map(
      (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`,
    );
    writeFileSync(join(profile, "user.js"), lines.join("\n"));
    return ["firefox-esr", ["--no-remote", "--profile", profile, url]];
  },
  WebKit(url) {
    const paths = readdirSync("/usr/lib").map((folder) => `/usr/lib/${folder}/webkit2gtk-4.1/MiniBrowser`);
    return [paths.find(existsSync) ?? "MiniBrowser", [url]];
  },
};

/** The tick on the studio's clock. It runs in the page. */
export const tick = () => Math.round(60 * parseFloat(document.querySelector(".meter time").dateTime));

/** Waits until the piece has played some more ticks. */
export async function playsOn(page, ticks = 5) {
  const from = await until(() => page.evaluate(tick));
  await until(async () => (await page.evaluate(tick)) >= from + ticks, "the piece plays on");
}

/** Starts a desktop and `somscape studio`, and opens one of its pages in a browser that fills the first display. */
export async function openPage(name, path, query = "", flags = []) {
  const desktop = await startDesktop();
  const [work, profile] = ["work", "profile"].map((folder) => join(desktop.home, folder));
  for (const folder of [join(work, "settings"), profile, join(desktop.home, "Downloads")])
    mkdirSync(folder, { recursive: true });
  writeFileSync(join(work, "settings/output.size.json"), '"320x180"');
  const pages = await watchPages((await startServer(work)).url, desktop);
  const browser = desktop.start(...BROWSERS[name](`${pages.url}${path}?${query}`, profile, flags));
  const page = await pages.page(path);
  const { id } = await desktop.window(/somscape/);
  await desktop.run("wmctrl", "-ir", id, "-b", "remove,maximized_vert,maximized_horz");
  await desktop.run("wmctrl", "-ir", id, "-e", `0,0,0,${DISPLAY.width - 4},${DISPLAY.height - 30}`);
  return { desktop, pages, page, work, browser, id };
}

/** Opens the studio on a piece that is quick to draw, and waits for it to play. */
export async function openStudio(name, query = "", flags = []) {
  const opened = await openPage(name, "", `piece=weave&side=16&heat.cooling=600&${query}`, flags);
  await playsOn(opened.page);
  return opened;
}
