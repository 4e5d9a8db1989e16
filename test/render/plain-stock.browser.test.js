import { beforeAll, expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { buildPage } from "../helpers/build-page.js";
import { openInStock, SAMPLES, startPlain } from "../helpers/plain.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio({ root: await buildPage("test/fixtures/stage") });
const [WIDTH, HEIGHT] = [120, 80];

const pointer = (type, x, y, buttons) => ({ type, x, y, buttons, button: type === "pointermove" ? -1 : 0 });
const key = (type, name, code, keyCode) => ({ type, key: name, code, keyCode });
/** What is done before each frame. */
const SCRIPT = [
  [],
  [pointer("pointermove", 30, 50, 0), key("keydown", "ArrowRight", "ArrowRight", 39)],
  [pointer("pointerdown", 30, 50, 1)],
  [pointer("pointermove", 80, 60, 1), key("keyup", "ArrowRight", "ArrowRight", 39)],
  [pointer("pointerup", 80, 60, 0), key("keydown", "b", "KeyB", 66), key("keyup", "b", "KeyB", 66)],
  [],
];

/** Holds back time and animation frames until `nextFrame` is called, and lets all else be. */
function holdFrames() {
  const callbacks = [];
  let frames = 0;
  performance.now = () => (1000 * frames) / 60;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  window.nextFrame = () => {
    frames++;
    return Promise.all(callbacks.splice(0).map((callback) => callback(performance.now())));
  };
  window.cancelAnimationFrame = () => {};
  const noteSetup = (_p5, _methods, hooks) => (hooks.postsetup = () => void (window.isSetUp = true));
  document.addEventListener("DOMContentLoaded", () => window.p5.registerAddon(noteSetup));
}

/** A canvas on a white page, at the sketches' size. */
function readCanvas(canvas) {
  const context = new OffscreenCanvas(120, 80).getContext("2d");
  Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, 120, 80);
  context.drawImage(canvas, 0, 0, 120, 80);
  return btoa(String.fromCharCode(...context.getImageData(0, 0, 120, 80).data));
}

const pages = {};
beforeAll(async () => {
  for (const name of ["stock", "piece"])
    pages[name] = await studio.browser.newPage({ viewport: { width: 320, height: 200 } });
  await Promise.all([pages.stock.addInitScript(holdFrames), pages.piece.goto(studio.url)]);
});

async function framesInStock(file) {
  const page = pages.stock;
  await openInStock(page, file);
  await page.waitForFunction(() => window.isSetUp, null, { polling: 20 });
  const frames = [];
  for (const inputs of SCRIPT) {
    for (const { type, x, y, code } of inputs) {
      if (type === "pointermove") await page.mouse.move(x, y);
      else if (code) await page.keyboard[type.slice("key".length)](code);
      else await page.mouse[type.slice("pointer".length)]();
    }
    frames.push(
      await page.evaluate(`nextFrame().then(() => (${readCanvas})(document.querySelector(".p5Canvas")))`),
    );
  }
  return frames;
}

/** The frames at the sketch's own size, and the last one drawn three times as large with no frames before it. */
async function framesInPiece([script, reader]) {
  const { playing, Surface } = window;
  const read = new Function(`return ${reader}`)();
  const surface = await Surface.create({ width: 120, height: 80 });
  const frames = [];
  for (const [tick, inputs] of script.entries()) {
    for (const input of inputs)
      playing.input("x" in input ? { ...input, x: input.x / 120, y: (input.y + 20) / 120 } : input);
    if (tick > 0) playing.step();
    await surface.draw(playing.moment());
    frames.push(read(surface.canvas));
  }
  surface.resize({ width: 360, height: 240 });
  await surface.draw(playing.moment());
  const large = read(surface.canvas);
  surface.dispose();
  return { frames, large };
}

/** The mean difference between two frames, in levels. */
function difference(...frames) {
  const [a, b] = frames.map((frame) => Buffer.from(frame, "base64"));
  return a.reduce((sum, level, i) => sum + Math.abs(level - b[i]), 0) / (3 * WIDTH * HEIGHT);
}

test("there are 20 samples", () => expect(SAMPLES).toHaveLength(20));

test.each(SAMPLES)("%s matches stock p5 frame for frame, and at a larger size", async (file) => {
  const [stock] = await Promise.all([framesInStock(file), startPlain(pages.piece, PACKAGE_ROOT, file)]);
  const { frames, large } = await pages.piece.evaluate(framesInPiece, [SCRIPT, String(readCanvas)]);
  expect(difference(stock[0], stock.at(-1))).toBeGreaterThan(0.3);
  expect(frames.map((frame, i) => difference(frame, stock[i]))).toEqual(SCRIPT.map(() => 0));
  expect(difference(large, stock.at(-1))).toBeLessThan(5);
});
