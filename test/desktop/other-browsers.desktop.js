import { expect, test } from "vitest";
import references from "../../src/doctor/references.json";
import { findFault } from "../../src/doctor/thumbnail.ts";
import { PHOTO } from "../helpers/controls.js";
import { decodeFrames, probe } from "../helpers/video.js";
import { autosavesIn } from "../helpers/work.js";
import { openPage, openStudio, playsOn } from "./browsers.js";
import { until } from "./desktop.js";

/** The wrong matrix would move its red and green by over ten levels. */
const GROUND = [200, 30, 60];

/** The brightest level in the picture that a page shows. It runs in the page. */
function brightest(selector) {
  const pen = new OffscreenCanvas(64, 36).getContext("2d");
  pen.drawImage(document.querySelector(selector), 0, 0, 64, 36);
  return Math.max(...pen.getImageData(0, 0, 64, 36).data.filter((_, i) => i % 4 < 3));
}

// WebKitGTK stands in for Safari.
test.each(["Firefox", "WebKit"])(
  "in %s the studio takes a photo, keeps it, records, and has an output window",
  async (name) => {
    const { pages, work, ...opened } = await openStudio(
      name,
      `ground=%23${Buffer.from(GROUND).toString("hex")}`,
    );
    let { page } = opened;
    await page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "mine.jpg"));
        const drop = Object.assign(new Event("drop", { bubbles: true, cancelable: true }), { dataTransfer });
        document.querySelector(".stage").dispatchEvent(drop);
      },
      [...PHOTO],
    );
    const showsPhoto = () => document.querySelector('[data-key="source"] option:checked').text === "mine.jpg";
    await page.until(showsPhoto);
    await until(() => autosavesIn(work)[0].scene.values.source !== "panda");
    expect(await page.evaluate(() => (setTimeout(() => location.reload()), window.seen.errors))).toEqual([]);
    page = await pages.page();
    await page.until(showsPhoto);
    await playsOn(page);

    for (const format of ["mp4", "webm"]) {
      await page.until(() => document.querySelector("[aria-label=Record]").click() ?? true);
      await page.until(
        (fields) => {
          const { elements } = document.querySelector("dialog[open] form");
          for (const [name, value] of Object.entries(fields)) {
            elements[name].value = value;
            for (const type of ["input", "change"])
              elements[name].dispatchEvent(new Event(type, { bubbles: true }));
          }
          return true;
        },
        { format, width: 160, height: 90, seconds: 0.2, from: "now" },
      );
      await page.press("Record");
      const said = await page.until(
        (format) =>
          new RegExp(`Saved (\\S+${format}): |Recording failed.*|This browser cannot.*`).exec(
            document.body.textContent,
          ),
        format,
      );
      expect(said[0]).toMatch(/^Saved/);
      expect(probe(said[1]).video, format).toMatchObject({
        width: 160,
        nb_read_frames: "6",
        color_space: "bt709",
        color_transfer: "iec61966-2-1",
        color_range: "tv",
      });
      // Most of the frame is ground.
      const frame = decodeFrames(said[1])[5];
      const median = [0, 1, 2].map(
        (channel) => frame.filter((_, i) => i % 4 === channel).sort()[(160 * 90) / 2],
      );
      // WebKitGTK's VP9 encoder leaves blue ten levels off.
      const allowed = [4, 4, name === "WebKit" && format === "webm" ? 12 : 4];
      expect(
        median.every((level, i) => Math.abs(level - GROUND[i]) <= allowed[i]),
        `${format}: ${median}`,
      ).toBe(true);
    }

    // With no GPU, Firefox can hang as it opens a window while another is drawing with WebGL.
    for (const button of ["Pause", "Perform", "Output", "Open the output window"]) await page.press(button);
    const output = await pages.page("output.html");
    await until(async () => (await output.evaluate(brightest, "canvas")) > 60);
    await until(async () => (await page.evaluate(brightest, "canvas.preview")) > 60);
    await page.evaluate(() =>
      [...document.querySelectorAll("button")].find(({ textContent }) => textContent === "Blackout").click(),
    );
    await until(async () => (await output.evaluate(brightest, "canvas")) === 0);
    await until(async () => (await page.evaluate(brightest, "canvas.preview")) === 0);
    expect(await Promise.all([page, output].map((each) => each.evaluate(() => window.seen.errors)))).toEqual([
      [],
      [],
    ]);
  },
);

test.each(["Chromium", "Firefox", "WebKit"])("%s draws every piece as its reference is", async (name) => {
  const { page: doctor } = await openPage(name, "doctor.html");
  await doctor.until(() => !!window.doctor);
  const faults = {};
  for (const [piece, reference] of Object.entries(references)) {
    const draw = doctor.evaluate((piece) => window.doctor.tryPiece(piece), piece);
    faults[piece] = await draw.then(
      ({ thumbnail }) => findFault(thumbnail, [...Buffer.from(reference, "base64")]),
      String,
    );
  }
  expect(faults, JSON.stringify(faults)).toEqual({});
});
