// What each piece costs a frame at its defaults: `npm run bench -- pieces [piece…]`.
import { sketches } from "../../../sketches/index.ts";
import { launchBrowser } from "../../../src/cli/browser.ts";
import { serve } from "../../../src/cli/server.ts";
import { buildPage } from "../../browser/helpers/build-page.js";

/** Runs in the page. Plays a piece for 16 seconds, and draws six frames in every two seconds at each size. */
async function play(piece) {
  // The time in these calls goes to filling pixels, which is the GPU's work where there is one.
  let filling = 0;
  for (const name of ["drawImage", "fillRect", "clearRect"]) {
    const call = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...given) {
      const start = performance.now();
      call.apply(this, given);
      filling += performance.now() - start;
    };
  }
  const run = await window.startRun({ piece });
  const large = await window.Surface.create({ width: 1920, height: 1080 });
  const small = await window.Surface.create({ width: 1280, height: 720 });
  const frames = async (surface) => {
    const times = [];
    for (let frame = 0; frame < 6; frame++) {
      const start = performance.now();
      run.step();
      const stepped = performance.now();
      filling = 0;
      await surface.draw(run.moment());
      const script = performance.now() - start - filling;
      // Reading a pixel waits until the frame is really finished.
      surface.canvas.getContext("2d").getImageData(0, 0, 1, 1);
      times.push({ step: stepped - start, script, whole: performance.now() - start });
    }
    return times;
  };
  const stretches = [];
  for (let second = 1; second < 16; second += 2) {
    run.seek(60 * second);
    stretches.push({ large: await frames(large), small: await frames(small) });
  }
  const gl = document.createElement("canvas").getContext("webgl2");
  return {
    stretches,
    device: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL),
  };
}

const median = (times, key) => times.map((time) => time[key]).sort((a, b) => a - b)[times.length >> 1];

const only = process.argv.slice(2);
const served = await serve({ root: await buildPage("test/browser/fixtures/stage") });
const browser = await launchBrowser({ args: ["--enable-gpu"] });
try {
  const rows = {};
  let drawnBy;
  for (const piece of only.length > 0 ? only : sketches.keys()) {
    const page = await browser.newPage();
    await page.goto(served.url);
    const { stretches, device } = await page.evaluate(play, piece);
    await page.close();
    const [large, small] = ["large", "small"].map((size) => stretches.flatMap((stretch) => stretch[size]));
    const worst = Math.max(...stretches.map((stretch) => median(stretch.large, "script")));
    rows[piece] = {
      "step ms": +median(large, "step").toFixed(1),
      "script ms, 1080p": +median(large, "script").toFixed(1),
      "in its worst stretch": +worst.toFixed(1),
      "frames/s, 720p": Math.round(1000 / median(small, "whole")),
      "frames/s, 1080p": Math.round(1000 / median(large, "whole")),
    };
    drawnBy = device;
  }
  console.log(`Medians, drawn by ${drawnBy}`);
  console.table(rows);
} finally {
  await Promise.all([browser.close(), served.close()]);
}
