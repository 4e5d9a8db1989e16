import type { Composition } from "../../composition/composition.ts";
import { Player } from "../../live/player/player.ts";
import { catalog } from "../../media/catalog.ts";
import { MediaLoader } from "../../media/media-loader.ts";
import { openScene } from "../../media/open-scene.ts";
import { Screen } from "../../render/screen.ts";
import type { Size } from "../../render/shot.ts";
import { Surface } from "../../render/surface.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { findSketch } from "../../sketch/sketch.ts";
import { THUMBNAIL, thumbnailOf } from "../thumbnail.ts";

/** What a piece drew, and how fast it plays. */
export interface Trial {
  readonly thumbnail: number[];
  /** Frames a second. */
  readonly rate?: number;
}

/** Each piece is hurried, so that it has formed after this many seconds. */
const COOLING = 2;
const FRAME = { width: 20 * THUMBNAIL.width, height: 20 * THUMBNAIL.height };
/** The first frames at a new size allocate its buffers, and are not timed. */
const WARM_UP_FRAMES = 2;
const TIMED_MS = 1000;

const loader = new MediaLoader(catalog.sketches);
let [surface, player]: [Surface?, Player?] = [];

/** Plays a composition as a show does, and gives its frames a second. */
function timeFrames(composition: Composition, size: Size): Promise<number> {
  if (!player) {
    const screen = new Screen();
    screen.canvas.style.width = "100%";
    document.body.append(screen.canvas);
    player = new Player(composition, surface!, screen);
  }
  const live = Object.assign(player, { composition, size, suspended: false });
  return new Promise<number>((resolve, reject) => {
    let [frames, start] = [-WARM_UP_FRAMES, Infinity];
    live.onFault = reject;
    live.onFrame = () => {
      if (++frames === 0) start = performance.now();
      const elapsed = performance.now() - start;
      if (elapsed >= TIMED_MS) resolve((1000 * frames) / elapsed);
    };
  }).finally(() => (live.suspended = true));
}

/** Draws a piece once it has formed. With a `size`, it then plays on at that size, hot, when a tick costs most. */
export async function tryPiece(piece: string, size?: Size): Promise<Trial> {
  const sketch = findSketch(catalog.sketches, piece);
  const cools = "heat.cooling" in paramsOf(sketch);
  const settings = { piece, seed: 1, ...(cools && { "heat.cooling": COOLING }) };
  let composition = await openScene(loader, { settings });
  for (let tick = 0; tick < 1.25 * COOLING * TICK_RATE; tick++) composition.step();
  surface ??= await Surface.create(FRAME);
  surface.resize(FRAME);
  await surface.draw(composition.moment());
  const reader = new OffscreenCanvas(FRAME.width, FRAME.height).getContext("2d")!;
  reader.drawImage(surface.canvas, 0, 0);
  const thumbnail = thumbnailOf(reader.getImageData(0, 0, FRAME.width, FRAME.height));
  if (!size) return { thumbnail };

  // At another size, a plain sketch would first draw all its past again.
  if (sketch.plain) composition = await openScene(loader, { settings });
  else if (cools) composition.set({ "heat.level": 0.3 });
  return { thumbnail, rate: await timeFrames(composition, size) };
}
