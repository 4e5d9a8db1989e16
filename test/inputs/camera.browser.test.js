import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { buildPage } from "../helpers/build-page.js";
import { useStudio } from "../helpers/studio.js";
import { difference, meanColor } from "../helpers/video.js";

const studio = useStudio({ root: await buildPage("test/fixtures/stage") });

/** Every frame of a shot, as RGBA or as planes: of a piece, or of a function that draws on a 1000-unit view. */
async function filmed(subject, shot, reader = "rgbaReader") {
  const { page, errors } = await studio.open();
  const frames = await page.evaluate(
    async ([piece, code, { settings, ...shot }, reader]) => {
      const { createFrameDrawer, Film } = window.capture;
      const draw = code && new Function(`return ${code}`)();
      const own = {
        title: "Test",
        params: {},
        usesSource: false,
        setup() {},
        step() {},
        draw: (p, _, context) => draw(p.noStroke(), context),
      };
      const run = await (piece
        ? window.startRun({ piece, ...settings })
        : window.startRun({ piece: "test" }, new Map([["test", own]])));
      const film = new Film(new window.Replay(new window.Composition(run)), shot);
      const camera = createFrameDrawer(film, await window.Surface.create(shot));
      const read = window.capture[reader](shot, shot.transparent);
      Array.from(film.reach(0));
      const frames = [];
      for (let frame = 0; frame < shot.frames; frame++)
        frames.push((await read(await camera(frame))).slice());
      return frames;
    },
    [
      typeof subject === "string" && subject,
      typeof subject === "function" && String(subject),
      { fps: 30, frames: 1, ...shot },
      reader,
    ],
  );
  expect(errors).toEqual([]);
  return frames;
}

test("color bars become the Rec. 709 levels of the standard, to the last column", async () => {
  // White, yellow, cyan, green, magenta, red, blue and black at 100%, in 8 bits: SMPTE RP 219.
  const levels = [
    [235, 128, 128],
    [219, 16, 138],
    [188, 154, 16],
    [173, 42, 26],
    [78, 214, 230],
    [63, 102, 240],
    [32, 240, 118],
    [16, 128, 128],
    [235, 128, 128],
  ];
  const bars = (p, { view }) => {
    for (const [i, color] of [
      "#fff",
      "#ff0",
      "#0ff",
      "#0f0",
      "#f0f",
      "#f00",
      "#00f",
      "#000",
      "#fff",
    ].entries()) {
      p.fill(color);
      p.rect((i * view.width) / 9, 0, view.width / 9, view.height);
    }
  };
  const [planes] = await filmed(bars, { width: 18, height: 16 }, "yuvReader");
  const lastRow = (bar) => [
    planes[15 * 18 + 2 * bar + 1],
    planes[288 + 63 + bar],
    planes[288 + 72 + 63 + bar],
  ];
  expect(levels.map((_, bar) => lastRow(bar))).toEqual(levels);
});

test("motion blur averages light: half black and half white gives level 188, not 128", async () => {
  const flash = (p, { time }) => p.background(time < 1 / 120 ? 0 : 255);
  const [frame] = await filmed(flash, { width: 16, height: 16, blur: 4 });
  expect(meanColor(frame)).toEqual([188, 188, 188, 255]);
});

test("motion blur keeps every level of what stands still, and the color of what is half there", async () => {
  const ramp = (p, { view, time }) => {
    for (let level = 0; level < 256; level++) {
      p.fill(level);
      p.rect((level * view.width) / 256, 0, view.width / 256, 500);
    }
    p.fill(200, 30, 60);
    if (time < 1 / 120) p.rect(0, 500, view.width, 500);
  };
  const [frame] = await filmed(ramp, { width: 256, height: 16, blur: 4, transparent: true });
  expect(Array.from({ length: 256 }, (_, level) => frame[4 * level])).toEqual([...Array(256).keys()]);
  const color = [...frame.subarray(-4)];
  for (const [i, level] of [200, 30, 60, 128].entries())
    expect(Math.abs(color[i] - level)).toBeLessThanOrEqual(1);
});

test("supersampling smooths a hard edge, and its tiles meet", async () => {
  const wedge = (_p, { paint, view }) => {
    const { left, top, width, height } = view.visible;
    paint.background("#000000");
    const points = Float32Array.of(left, top, left + width, top, left, top + height);
    paint.mesh({ points, triangles: Uint32Array.of(0, 1, 2), color: "#ffffff" });
  };
  const shot = { width: 1101, height: 16 };
  const [frame] = await filmed(wedge, { ...shot, supersample: 4 });
  for (let x = 0; x < shot.width; x++) {
    let white = 0;
    for (let y = 0; y < shot.height; y++) white += frame[4 * (y * shot.width + x)] / 255;
    // Without supersampling a column is off by up to half a pixel.
    expect(Math.abs(white - 16 * (1 - (x + 0.5) / shot.width)), `column ${x}`).toBeLessThan(0.2);
  }
});

const picturePieces = [...sketches].filter(([, sketch]) => sketch.usesSource !== false).map(([id]) => id);

test.each(picturePieces)("%s loops with no seam, no doubled frame and no jump", async (piece) => {
  // A loop begins once the map is cool, and a plain sketch draws every frame up to there at its own size.
  const settings = sketches.get(piece).plain && { "heat.cooling": 2 };
  const frames = await filmed(piece, { width: 128, height: 72, fps: 24, frames: 30, loop: true, settings });
  const [seam, ...steps] = frames.map((frame, i) => difference(frame, frames.at(i - 1)));
  // A piece whose pace varies may be at its quickest at the seam, so the steps on either side count too.
  const ordinary = Math.max(
    steps.toSorted((a, b) => a - b)[steps.length >> 1],
    (steps[0] + steps.at(-1)) / 2,
  );
  // The seam is one of the piece's own steps, so by chance it can be the largest by a hair.
  expect(seam).toBeLessThan(1.03 * Math.max(...steps));
  expect(seam).toBeLessThan(1.3 * ordinary);
  expect(seam).toBeGreaterThan(0);
  for (const [i, step] of steps.entries()) {
    expect(step, `step ${i}`).toBeLessThan(2 * Math.max(steps[i - 1] ?? seam, steps[i + 1] ?? seam));
  }
});
