import { expect, test } from "vitest";
import { buildPage } from "../helpers/build-page.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio({ root: await buildPage("test/fixtures/stage") });

/** Draws a preset whole, and then its lower right quarter as a tile. Gives that quarter's levels from both. */
async function drawTwice(settings) {
  const run = await window.startRun({ ...settings, fineness: 48, backend: "cpu" });
  run.seek(10);
  const of = { width: 192, height: 108 };
  const surface = await window.Surface.create(of);
  const read = (x, y) => [...surface.canvas.getContext("2d").getImageData(x, y, 96, 54).data];
  await surface.draw(run.moment());
  const whole = read(96, 54);
  surface.resize({ width: 96, height: 54 });
  await surface.draw(run.moment(), { tile: { of, x: 96, y: 54 } });
  return { whole, tile: read(0, 0) };
}

test.each([
  { piece: "weave", preset: "liquid" },
  { piece: "veil", preset: "smoke" },
  { piece: "palette", preset: "marble" },
  { piece: "tidy", preset: "nebula", trip: 0, away: 0.6 },
])("$piece's fine form draws a picture, and a tile of it is the same as that part", async (settings) => {
  const { page, errors } = await studio.open();
  const { whole, tile } = await page.evaluate(drawTwice, settings);
  expect(errors).toEqual([]);
  expect(new Set(whole).size).toBeGreaterThan(100);
  const strays = whole.filter((level, i) => Math.abs(level - tile[i]) > 4);
  expect(strays.length / whole.length).toBeLessThan(0.005);
});
