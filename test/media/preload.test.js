import { expect, test, vi } from "vitest";
import { measure } from "../../src/sketch/source/densities.ts";
import { Sources } from "../../src/sketch/source/sources.ts";
import { Random } from "../../src/math/random.ts";
import { cropped } from "../../src/sources/bounds.ts";
import { rasterOf } from "../../src/sources/picture.ts";
import { library } from "../helpers/library.js";

test("measures from the other thread are the ones in use, and give the same samples", async () => {
  const sampling = { "source.crop": "16:9", "sample.by": "edges", "sample.local": 0.5 };
  const copy = { ...library.get("camera"), bytes: library.get("camera").bytes.slice() };
  let preloaded;
  vi.stubGlobal("self", { postMessage: (reply, options) => (preloaded = structuredClone(reply, options)) });
  await import("../../src/media/preload-worker.ts");
  self.onmessage({ data: { bytes: copy.bytes, samplings: [sampling] } });
  vi.unstubAllGlobals();

  const [raster, [known]] = [rasterOf(copy), preloaded.measures];
  const frame = cropped("16:9", raster);
  measure(raster, frame, sampling, known);
  const samples = (files) =>
    new Sources(files).at({ ...sampling, source: "camera" }, 0).samples(new Random(1), 200, { position: 1 });
  expect(samples(new Map([["camera", copy]]))).toEqual(samples(library));
  expect(measure(raster, frame, sampling).cells).toBe(known.cells);
});
