import { toBase64 } from "@exodus/bytes/base64.js";
import type { Composition } from "../../composition/composition.ts";
import { Player } from "../../live/player/player.ts";
import { catalog } from "../../media/catalog.ts";
import { shrink } from "../../media/import/decode.ts";
import { MediaLoader } from "../../media/media-loader.ts";
import { openScene } from "../../media/open-scene.ts";
import { Screen } from "../../render/screen.ts";
import type { Size } from "../../render/shot.ts";
import { Surface } from "../../render/surface.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Values } from "../../sketch/params/param.ts";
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
const DETAIL_FRAME = { width: 720, height: 540 };
const [DETAIL_WIDTH, SOURCE_WIDTH] = [144, 320];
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

/** A picture as a WebP of some width, in base 64. */
async function webpOf(picture: ImageBitmap, width: number): Promise<string> {
  const { canvas } = shrink(picture, width, Math.round((width * picture.height) / picture.width));
  const webp = await canvas.convertToBlob({ type: "image/webp", quality: 0.6 });
  return toBase64(new Uint8Array(await webp.arrayBuffer()));
}

/** Plays some settings for some seconds, and draws them on the page's one surface. */
async function playAndDraw(settings: Values, seconds: number, size: Size): Promise<Composition> {
  const composition = await openScene(loader, { settings });
  for (let tick = 0; tick < seconds * TICK_RATE; tick++) composition.step();
  surface ??= await Surface.create(size);
  surface.resize(size);
  await surface.draw(composition.moment());
  return composition;
}

/** A part of a frame as a WebP. Its size and its `top` are shares of the frame's. */
export async function drawDetail(
  settings: Values,
  seconds: number,
  share: number,
  top: number,
): Promise<string> {
  const { width, height } = DETAIL_FRAME;
  await playAndDraw(settings, seconds, DETAIL_FRAME);
  const [x, y] = [(width * (1 - share)) / 2, height * top];
  return webpOf(await createImageBitmap(surface!.canvas, x, y, share * width, share * height), DETAIL_WIDTH);
}

/** A source that is made from its settings, such as the fractal, as a WebP. */
export async function drawSource(source: string): Promise<string> {
  // Smaller words outlast the crop of a card.
  const { run } = await openScene(loader, { settings: { source, "text.size": 0.5 } });
  const { width, height, rgba } = run.moment().source.layers[0].raster;
  return webpOf(
    await createImageBitmap(new ImageData(new Uint8ClampedArray(rgba), width, height)),
    SOURCE_WIDTH,
  );
}

/** Draws a piece once it has formed. With a `size`, it then plays on at that size, hot, when a tick costs most. */
export async function tryPiece(piece: string, size?: Size): Promise<Trial> {
  const sketch = findSketch(catalog.sketches, piece);
  const cools = "heat.cooling" in paramsOf(sketch);
  const settings = { piece, seed: 1, ...(cools && { "heat.cooling": COOLING }) };
  let composition = await playAndDraw(settings, 1.25 * COOLING, FRAME);
  const reader = new OffscreenCanvas(FRAME.width, FRAME.height).getContext("2d")!;
  reader.drawImage(surface!.canvas, 0, 0);
  const thumbnail = thumbnailOf(reader.getImageData(0, 0, FRAME.width, FRAME.height));
  if (!size) return { thumbnail };

  // At another size, a plain sketch would first draw all its past again.
  if (sketch.plain) composition = await openScene(loader, { settings });
  else if (cools) composition.set({ "heat.level": 0.3 });
  return { thumbnail, rate: await timeFrames(composition, size) };
}
