import { expect, test } from "vitest";
import { buildPage } from "../helpers/build-page.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio({ root: await buildPage("test/fixtures/stage") });

/** Runs in the page. Its piece is a dot that crosses a square frame in two seconds, with a radius of a tenth. */
function setUp() {
  const { param } = window.somscape;
  const dot = {
    title: "Dot",
    params: {
      ink: param.color("#ffffff"),
      ground: param.color("#000000"),
      y: param.number(0.5, { min: 0, max: 1 }),
    },
    defaults: { source: "camera" },
    stage: () => ({ left: 0, top: 0, width: 1, height: 1 }),
    setup: () => ({ x: new Float32Array(1) }),
    step: ({ x }) => void (x[0] += 1 / 120),
    draw(p, { x }, { paint, params, view }) {
      window.draws++;
      paint.background(params.ground);
      p.noStroke();
      p.fill(params.ink);
      p.circle(view.x(x[0]), view.y(params.y), 200);
    },
  };
  window.draws = 0;
  window.film = async (settings, shot) => {
    const run = await window.startRun({ piece: "dot", ...settings }, new Map([["dot", dot]]));
    return new window.capture.Film(new window.Replay(new window.Composition(run)), {
      fps: 60,
      frames: 600,
      ...shot,
    });
  };
  /** Draws moments in turn on a new surface, and gives the last one's pixels. */
  window.pixelsOf = async (moments, { side = 100, width = side, height = side, ...options } = {}) => {
    const surface = await window.Surface.create({ width, height });
    for (const moment of moments) await surface.draw(moment(), options);
    const pixels = await window.capture.rgbaReader({ width, height }, true)(surface.canvas);
    surface.dispose();
    return [...pixels];
  };
  window.still = async (settings, options) => {
    const film = await window.film(settings);
    return window.pixelsOf([() => film.moment(60)], options);
  };
  /** A film's frames from one to another, as `pixelsOf` takes them. */
  window.range = (film, from, to) =>
    Array.from({ length: to - from + 1 }, (_, i) => () => film.moment(from + i));
}

async function inPage(work) {
  const { page, errors } = await studio.open();
  await page.waitForFunction(() => window.startRun);
  await page.evaluate(setUp);
  const result = await page.evaluate(work);
  expect(errors).toEqual([]);
  return result;
}

const at = (pixels, x, y, side = 100) => pixels.slice(4 * (side * y + x), 4 * (side * y + x + 1));
const apart = (a, b) => a.reduce((most, level, i) => Math.max(most, Math.abs(level - b[i])), 0);
const total = (a, b) => a.reduce((sum, level, i) => sum + Math.abs(level - b[i]), 0);

test("layers blend over the first one's ground, and the finish works in linear light", async () => {
  const made = await inPage(async () => {
    const two = { ink: "#ffff00", ground: "#808080", "layer.2.piece": "dot", "layer.2.ink": "#00ffff" };
    const inks = {
      "finish.palette": "inks",
      "finish.inks": 2,
      "finish.ink.1": "#fedcba",
      "finish.ink.2": "#123456",
    };
    const all = {
      multiply: { ...two, "layer.2.blend": "multiply" },
      half: { ...two, "layer.2.opacity": 0.5 },
      solo: { ...two, "layer.solo": 2 },
      brighter: { ...two, "finish.exposure": 1 },
      gray: { ink: "#ff0000", "finish.saturation": 0 },
      contrast: { ink: "#404040", ground: "#767676", "finish.contrast": 2 },
      inks,
    };
    for (const name in all) all[name] = await window.still(all[name]);
    return all;
  });
  const expectColors = (name, middle, corner) =>
    expect(
      apart([...middle, 255, ...corner, 255], [...at(made[name], 50, 50), ...at(made[name], 2, 2)]),
      name,
    ).toBeLessThan(2);
  expectColors("multiply", [0, 255, 0], [128, 128, 128]);
  expectColors("half", [127, 255, 128], [128, 128, 128]);
  expectColors("solo", [0, 255, 255], [0, 0, 0]);
  // Level 128 is 0.216 of the light, and twice that is level 176. Red has 0.2126 of white's light.
  expectColors("brighter", [0, 255, 255], [176, 176, 176]);
  expectColors("gray", [127, 127, 127], [0, 0, 0]);
  expectColors("contrast", [30, 30, 30], [118, 118, 118]);
  expectColors("inks", [0xfe, 0xdc, 0xba], [0x12, 0x34, 0x56]);
});

test("trails are the same in a still, at another frame rate and across a loop's seam", async () => {
  const made = await inPage(async () => {
    const { film, pixelsOf, range, still } = window;
    const trails = { "finish.trails": 0.7, "finish.grain": 0.3 };
    const straight = await pixelsOf(range(await film(trails), 0, 60));
    const draws = window.draws;
    const loop = () => film({ "finish.trails": 0.3 }, { loop: true, frames: 45, fps: 45, at: 0.3 });
    const resumed = await film(trails);
    const source = await film(trails);
    Array.from(source.reach(50));
    resumed.restore(source.checkpoint(50));
    return {
      straight,
      draws,
      still: await still(trails),
      resumed: await pixelsOf(range(resumed, 50, 60)),
      slow: await pixelsOf(range(await film(trails, { fps: 25 }), 0, 25)),
      paper: await still({ "finish.trails": 0.7, ink: "#000000", ground: "#ffffff" }),
      seam: [await pixelsOf(range(await loop(), 43, 45)), await pixelsOf(range(await loop(), 0, 0))],
      back: [await pixelsOf(range(await loop(), 0, 20)), await pixelsOf(range(await loop(), 20, 20))],
    };
  });
  const behind = [35, 25, 15].map((x) => at(made.straight, x, 50)[0]);
  expect(behind.toSorted((a, b) => b - a)).toEqual(behind);
  expect([behind[0] > 120, behind[2] > 15, at(made.straight, 70, 50)[0] < 5]).toEqual([true, true, true]);
  expect([at(made.paper, 50, 50)[0], at(made.paper, 70, 50)[0]]).toEqual([0, 255]);
  expect(at(made.paper, 35, 50)[0]).toBeLessThan(135);
  for (const name of ["still", "resumed", "slow"]) expect(apart(made[name], made.straight), name).toBe(0);
  // Frame 45 is where a straight run would be after the loop's last frame.
  expect(apart(...made.seam)).toBeLessThan(2);
  expect(apart(...made.back)).toBe(0);
  expect(made.draws).toBeLessThan(61 * 1.5);
});

test("a finish has no seams between tiles, glows alike at any size, and leaves clear what is clear", async () => {
  const made = await inPage(async () => {
    const { still } = window;
    const all = { "finish.look": "club", "finish.grain": 0.5, y: 0.4 };
    const glow = { "finish.bloom": 1 };
    const tile = { of: { width: 100, height: 100 }, x: 55, y: 0 };
    return {
      whole: await still(all),
      tile: await still(all, { width: 45, tile }),
      small: await still(glow),
      large: await still(glow, { side: 300 }),
      clear: await still({ ...all, y: 0.1 }, { transparent: true }),
    };
  });
  const right = made.whole.filter((_, i) => (i >> 2) % 100 >= 55);
  expect(total(made.tile, right) / right.length).toBeLessThan(0.1);
  expect(at(made.small, 64, 50)[0]).toBeGreaterThan(40);
  for (const x of [64, 70, 80])
    expect(apart(at(made.small, x, 50), at(made.large, 3 * x + 1, 151, 300))).toBeLessThan(6);
  expect([at(made.clear, 50, 10)[3], at(made.clear, 95, 95)[3]]).toEqual([255, 0]);
  expect(at(made.clear, 64, 10)[3]).toBeGreaterThan(10);
});
