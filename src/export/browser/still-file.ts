import { nextTask } from "ccapture.js";
import { strToU8 } from "fflate";
import { rgbaReader } from "./pixels.ts";
import { streamPng } from "./png-stream.ts";
import { drawPrint } from "./print.ts";
import { slicedTarget } from "./sliced-target.ts";
import { seekFilm } from "./record.ts";
import type { Replay } from "../../composition/replay.ts";
import { Film } from "../film.ts";
import { describePrint, outerSize } from "../paper.ts";
import type { PngStill, Still } from "../protocol.ts";
import { writeSceneFile } from "../../formats/scene/scene-file.ts";
import { captureForStill } from "../../formats/scene/withheld.ts";
import { createFrame } from "../../render/frame.ts";
import { Surface } from "../../render/surface.ts";
import { type Plot, toDrawing } from "../../render/svg/drawing.ts";
import { VectorPainter } from "../../render/svg/vector-painter.ts";
import { describeDrawing, writeSvg } from "../../render/svg/write.ts";
import { bundledMedia } from "../../media/bundled-media.ts";
import { watchForContextLoss } from "./context-loss.ts";
import { type DrawnLayer, shownLayers } from "../../render/layers.ts";
import { type Eye } from "../../sketch/eye.ts";

/** Where a still goes. */
export interface StillSink {
  /** Takes the file's next bytes. */
  write(bytes: Uint8Array): Promise<void>;
  onProgress(this: void, stage: "playing" | "drawing", share: number): void;
  /** Ends the work with its reason. */
  readonly signal?: AbortSignal;
}

/** Large enough to catch what a sketch draws with p5 alone. */
const PROBE = { width: 256, height: 256 };

const isBundled = (id: string): boolean => bundledMedia.some((media) => media.id === id);

async function writePrint(film: Film, still: PngStill, surface: Surface, sink: StillSink): Promise<string> {
  const { print, embedSource = false } = still;
  const scene = writeSceneFile(captureForStill(film.composition, isBundled, embedSource));
  const header = { ...outerSize(print), dpi: print.dpi, transparent: film.shot.transparent ?? false, scene };
  const bands = drawPrint(film, print, slicedTarget(surface, film.shot.slice), async (share) => {
    sink.onProgress("drawing", share);
    await nextTask();
    sink.signal?.throwIfAborted();
  });
  for await (const bytes of streamPng(header, bands)) await sink.write(bytes);
  return describePrint(print);
}

/** Records the marks of one layer, drawn alone. */
async function recordLayer({ moment, ...layer }: DrawnLayer, { page }: Plot, surface: Surface, eye?: Eye) {
  const { sketch, values } = moment;
  if (sketch.isFine?.(values))
    throw new Error(
      "A fine form has no vector form: shaders draw it. Save it as a PNG, or set fine to false.",
    );
  const painter = new VectorPainter();
  const whole = { width: page.width, height: page.height };
  const shrink = PROBE.width / Math.max(page.width, page.height);
  const tile = { of: { width: page.width * shrink, height: page.height * shrink }, x: 0, y: 0 };
  const view = await surface.draw({ ...moment, layers: undefined }, { painter, tile, eye });
  const usedP5 = (await rgbaReader(PROBE, true)(surface.canvas)).some((level) => level > 0);
  const isRaster = usedP5 || painter.raster;
  return {
    ...layer,
    isRaster,
    painter,
    eye: view.eye,
    frame: createFrame(view, whole, { of: whole, x: 0, y: 0 }),
  };
}

async function record(film: Film, plot: Plot, surface: Surface) {
  const recorded: Awaited<ReturnType<typeof recordLayer>>[] = [];
  for (const layer of shownLayers(film.moment(0))) {
    recorded.push(await recordLayer(layer, plot, surface, recorded.at(0)?.eye));
    const { run } = film.composition;
    if (recorded.at(-1)!.isRaster)
      throw new Error(
        `"${(run.layers.get(layer.number) ?? run).piece}" has no vector form: it draws more than lines and flat shapes. ` +
          "Save it as a PNG, or choose thread, veil, weave, drape or glass.",
      );
  }
  return recorded;
}

async function writePlot(film: Film, plot: Plot, surface: Surface, sink: StillSink): Promise<string> {
  const layers = await record(film, plot, surface);
  const drawings = layers.map(({ painter, frame, number, blend, opacity }) => {
    // Every layer's ink goes on the lowest one's paper.
    painter.ground = layers[0].painter.ground;
    const drawing = toDrawing(painter, frame, plot, film.shot.transparent);
    return layers.length > 1 ? { ...drawing, layer: { number, blend, opacity } } : drawing;
  });
  await sink.write(strToU8(writeSvg(drawings, film.composition.run.sketch.title)));
  const { library, values } = film.moment(0);
  return (
    describeDrawing(drawings) +
    (library.has(String(values.background)) ? ", without the background picture" : "")
  );
}

/** Writes one moment of a copy of a composition as a PNG or an SVG, and describes it. The studio and the command share this. */
export async function writeStill(origin: Replay, still: Still, sink: StillSink): Promise<string> {
  const shot = { ...PROBE, frames: 1, ...still.shot };
  const surface = await Surface.create(PROBE);
  surface.plain.onProgress = (share) => {
    sink.onProgress("playing", share);
    sink.signal?.throwIfAborted();
  };
  const context = watchForContextLoss();
  try {
    // A piece with no vector form is refused before the wait for its moment.
    if ("page" in still) await record(new Film(origin, { ...shot, at: 0 }), still, surface);
    const film = new Film(origin, shot);
    await seekFilm(film, 0, {
      signal: sink.signal,
      onProgress: (share) => sink.onProgress("playing", share),
    });
    sink.signal?.throwIfAborted();
    sink.onProgress("drawing", 0);
    const made = await ("page" in still
      ? writePlot(film, still, surface, sink)
      : writePrint(film, still, surface, sink));
    context.check();
    return made;
  } finally {
    context.dispose();
    surface.dispose();
  }
}
