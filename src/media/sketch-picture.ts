import { Surface } from "../render/surface.ts";
import { ticksOf } from "../sketch/clock.ts";
import { STILL_SECONDS } from "../sketch/plain/program.ts";
import { Run } from "../sketch/run/run.ts";
import { createScene, sceneMediaIds } from "../sketch/run/scene.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { pixelSize } from "../sources/bounds.ts";
import type { Media } from "../sources/media.ts";
import { loadShaperFor } from "../sources/text/shaper.ts";

const LONG_SIDE = 1280;

/** What a plain sketch has drawn after a few seconds at its defaults, as a PNG of its own shape. */
export async function drawPicture(
  sketches: Sketches,
  piece: string,
  load: (id: string) => Promise<Media>,
): Promise<Blob> {
  const scene = createScene(sketches, { piece });
  const files = await Promise.all(sceneMediaIds(sketches, scene).map(load));
  await loadShaperFor(Object.values(scene.values));
  const run = new Run(scene, sketches, new Map(files.map((file) => [file.id, file])));
  const surface = await Surface.create(pixelSize({ width: 16, height: 9 }, LONG_SIDE));
  try {
    // Only its setup can tell its shape.
    surface.resize(pixelSize((await surface.draw(run.moment())).stage, LONG_SIDE));
    run.seek(ticksOf(STILL_SECONDS));
    await surface.draw(run.moment());
    return await new Promise((resolve) => surface.canvas.toBlob((png) => resolve(png!)));
  } finally {
    surface.dispose();
  }
}
