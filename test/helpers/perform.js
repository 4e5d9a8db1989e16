import { readFileSync } from "node:fs";
import { LAPTOP } from "./controls.js";

/** A studio whose output window is quick to draw. */
export const ON_STAGE = { ...LAPTOP, output: { size: "160x90" } };

/** Changes the "inputs" or "output" settings of a profile's open windows, as another of its windows would. */
export const setSettings = (page, group, values) =>
  page.evaluate(
    async ([group, values]) => {
      const { work } = await (await fetch("catalog.json")).json();
      const headers = { "somscape-work": encodeURIComponent(work) };
      for (const [key, value] of Object.entries(values)) {
        const url = `work/file?path=settings/${group}.${key}.json&time=${Date.now()}`;
        await fetch(url, { method: "PUT", headers, body: JSON.stringify(value) });
      }
      new BroadcastChannel("somscape-settings").postMessage([group, values]);
    },
    [group, values],
  );

export const buttonOf = (page, name) => page.getByRole("button", { name, exact: true });

/** Opens the Perform section, and some of its folders. */
export async function openPerform(page, ...names) {
  for (const name of ["Perform", ...names]) {
    const folder = page.locator(".perform .tp-fldv_b", { has: page.getByText(name, { exact: true }) });
    if ((await folder.getAttribute("aria-expanded")) === "false") await folder.dispatchEvent("click");
  }
}

/** Presses one of the panel's buttons without waiting for it to stand still, which a busy page is slow to do. */
export const press = (page, name) =>
  buttonOf(page, name).and(page.locator(":enabled")).dispatchEvent("click");

/** Opens the output window from a studio, and gives it once it is drawing. */
export async function openOutput(page) {
  page.context().setDefaultTimeout(90_000);
  await openPerform(page, "Output");
  const [output] = await Promise.all([
    page.context().waitForEvent("page"),
    press(page, "Open the output window"),
  ]);
  await output.setViewportSize({ width: 320, height: 180 });
  await output.locator('canvas[width="160"]').waitFor();
  return output;
}

/** Waits until the take being recorded is this many seconds long. */
export const takeReaches = (page, seconds) =>
  page.waitForFunction(
    (goal) => /● 0:(\d+)/.exec(document.querySelector(".perform .status")?.textContent)?.[1] >= goal,
    seconds,
  );

/** Waits until the take being recorded has grown by at least this many seconds. */
export async function playsFor(page, seconds) {
  await takeReaches(page, 0);
  const [, now] = /● 0:(\d+)/.exec(await page.locator(".perform .status").first().textContent());
  await takeReaches(page, Number(now) + seconds + 1);
}

/** Stops the take, saves it as the artist would, and gives its bytes. */
export async function saveTake(page) {
  await openPerform(page, "Takes");
  await press(page, "Stop the take");
  await buttonOf(page, "Record a take").waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByTitle(/^Save the take/).dispatchEvent("click"),
  ]);
  return readFileSync(await download.path());
}
