// What each piece costs a frame at its defaults: `npm run bench -- pieces [piece…]`. A piece may have
// settings after it, as in `wall,details=5000`. With `source=live` it sees a swaying fractal, in 30 decoded frames a second.
import { sketches } from "../../../sketches/index.ts";
import { launchBrowser } from "../../../src/server/browser.ts";
import { serve } from "../../../src/server/server.ts";
import { buildPage } from "../../helpers/build-page.js";
import { allowScriptOnly } from "../script-only.js";

/** Runs in the page. Times 30 frames in every four seconds of a piece's first 32, and then some whole frames. */
async function play(words) {
  const [piece, ...settings] = words.split(",");
  const run = await window.startRun({
    piece,
    ...Object.fromEntries(settings.map((each) => each.split("="))),
  });
  let surface = await window.Surface.create({ width: 1920, height: 1080 });
  const painting =
    run.values.source === "live" &&
    (await window.startRun({ source: "fractal" })).moment().source.layers[0].raster;
  /** Gives the camera its next frame, if one is due. */
  const film = () => {
    if (!painting || run.tick % 2) return;
    const [rgba, left] = [new Uint8Array(4 * 640 * 360), Math.round(60 + 60 * Math.sin(run.tick / 30))];
    for (let y = 0; y < 360; y++)
      rgba.set(painting.rgba.subarray(4 * (y * painting.width + left)).subarray(0, 4 * 640), 4 * 640 * y);
    run.drive({}, { width: 640, height: 360, rgba, moving: true });
  };
  const frames = async (count) => {
    const times = [];
    for (let frame = 0; frame < count; frame++) {
      await new Promise(requestAnimationFrame);
      film();
      const start = performance.now();
      run.step();
      const step = performance.now() - start;
      await surface.draw(run.moment());
      // Reading a pixel waits until the frame is really finished.
      if (!window.scriptOnly) surface.canvas.getContext("2d").getImageData(0, 0, 1, 1);
      times.push({ step, frame: performance.now() - start });
    }
    return times;
  };
  const stretches = [];
  for (let second = 2; second < 32; second += 4) {
    for (; run.tick < 60 * second; run.step()) film();
    stretches.push(await frames(30));
  }
  window.scriptOnly = false;
  surface = await window.Surface.create({ width: 1280, height: 720 });
  const whole = (await frames(30)).slice(10);
  const gl = document.createElement("canvas").getContext("webgl2");
  return {
    stretches,
    whole,
    device: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL),
  };
}

const median = (times, key) => times.map((time) => time[key]).sort((a, b) => a - b)[times.length >> 1];

const only = process.argv.slice(2);
const served = await serve({ root: await buildPage("test/fixtures/stage") });
const browser = await launchBrowser();
try {
  const rows = {};
  let drawnBy;
  for (const piece of only.length > 0 ? only : [...sketches.keys()].filter((id) => !sketches.get(id).plain)) {
    const page = await browser.newPage();
    await page.addInitScript(allowScriptOnly);
    await page.goto(served.url);
    const { stretches, whole, device } = await page.evaluate(play, piece);
    await page.close();
    const worst = Math.max(...stretches.map((stretch) => median(stretch, "frame")));
    rows[piece] = {
      "step ms": +median(stretches.flat(), "step").toFixed(1),
      "script ms, 1080p": +median(stretches.flat(), "frame").toFixed(1),
      "its mean": +(stretches.flat().reduce((sum, { frame }) => sum + frame, 0) / 240).toFixed(1),
      "in its worst stretch": +worst.toFixed(1),
      "frames/s, 720p": Math.round(1000 / median(whole, "frame")),
    };
    drawnBy = device;
  }
  console.log(`Medians, drawn by ${drawnBy}`);
  console.table(rows);
} finally {
  await Promise.all([browser.close(), served.close()]);
}
