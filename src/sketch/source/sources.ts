import { cropped, mixBounds } from "../../sources/bounds.ts";
import { cropRaster } from "../../sources/crop.ts";
import { clipOf } from "../../sources/clip.ts";
import { collectionOf } from "../../sources/collection.ts";
import { costly, nameFile } from "../../sources/costly.ts";
import { Painting } from "../../sources/fractal/painting.ts";
import type { Fractal } from "../../sources/fractal/view.ts";
import { rasterOfFrame } from "../../sources/frames.ts";
import { type Library, type Media, needKind } from "../../sources/media.ts";
import { Mixture } from "../../sources/mixture.ts";
import type { Survey } from "../../sources/levels.ts";
import { masked } from "../../sources/mask.ts";
import { shrink, TRACKED } from "../../sources/moving/shrink.ts";
import { measuredFrame, track, type Tracking } from "../../sources/moving/tracking.ts";
import { rasterOf } from "../../sources/picture.ts";
import { Recent } from "../../sources/recent.ts";
import type { Bounds, Raster, Source } from "../../sources/source.ts";
import { fontOf } from "../../sources/text/font.ts";
import { missingLetters } from "../../sources/text/layout.ts";
import { inkLettering, setLettering, type Lettering } from "../../sources/text/text.ts";
import { ticksOf } from "../clock.ts";
import { frameAt } from "./clip-time.ts";
import { densityOf, leveled } from "./densities.ts";
import type { Values, ValuesOf } from "../params/param.ts";
import { originalOf } from "./originals.ts";
import { cropOf, sourceParams } from "./source-params.ts";

type SourceSettings = ValuesOf<typeof sourceParams>;
type Shares = [raster: Raster, share: number][];
/** What has been tracked in each of the `SLOTS`, or null where that one stands still. */
export type Trackings = readonly (Tracking | null)[];
/** The present frame in a slot that moves, the small one that was last measured, and the tones of its shot. */
interface Tracked {
  readonly frame?: Raster;
  readonly small?: Raster;
  /** Whether it is drawn from the camera's own picture, which fitting would replace with the smaller frame. */
  readonly sharp?: boolean;
  /** In a slot that holds a folder: its present picture, which stands still. */
  readonly picture?: Raster;
  readonly shot?: Survey;
}
/** One side of the crossfade. A fractal is painted only once it is read, so a drag paints it once a tick. */
interface Side {
  readonly frame: Bounds;
  readonly rasters: () => Shares;
}

const KEYS = Object.keys(sourceParams) as (keyof SourceSettings)[];
/** The parameters that may name a clip or the camera. */
export const SLOTS = ["source", "source.second", "source.mask"] as const;
/** Under a mask that moves, a still picture is cut out anew for each frame, so it is kept to this many pixels. */
const MASKED_SIZE = 800;
/** A drifting fractal is painted this many ticks apart, and crossfaded in between. */
const DRIFT_TICKS = 12;

/** Fractals and text have the colors that the artist chose. */
const UNFITTED = ["fractal", "text"];
const NO_FITTING = { "source.auto": 0, "source.toning": 0, "sample.auto": 0 };

/** The `live` source until its first frame: an even gray. */
const NO_SIGNAL: Raster = {
  width: 16,
  height: 9,
  rgba: new Uint8Array(4 * 16 * 9).map((_, i) => (i % 4 === 3 ? 255 : 99)),
  heights: new Float32Array(16 * 9).fill(0.5),
};

/** Makes the source that some values describe. It keeps recent work, which changes no result. */
export class Sources {
  readonly #library: Library;
  readonly #sources = new Recent<Source>(2);
  readonly #paintings = new Recent<Painting>(4);
  readonly #fractals = new Recent<Raster>(4);
  readonly #letterings = new Recent<Lettering>(1);
  readonly #texts = new Recent<Raster>(1);

  constructor(library: Library) {
    this.#library = library;
  }

  /** The source at a tick; the same object for as long as nothing about it changes. Absent values take defaults. */
  at(
    values: Values,
    tick: number,
    live: Raster = NO_SIGNAL,
    trackings: Trackings = [],
    clipTime?: number,
  ): Source {
    const given = KEYS.map((key) => values[key] ?? sourceParams[key].default);
    const drifts = values["fractal.drift"] && sourceParams["fractal.drift"].when?.(values);
    const tracked = this.#frames(values, live, clipTime).map((frame, slot): Tracked => {
      if (this.#isFolder(values, slot)) return { picture: frame };
      const tracking = (frame && trackings[slot]) ?? undefined;
      // Version 1's frames are small already, and bring their own motion.
      const isOwn = !tracking || (frame?.motion && !tracking.room);
      const sampled = tracking?.before ?? tracking;
      return {
        frame,
        small: isOwn ? undefined : measuredFrame(sampled!),
        sharp: values.backend === "gpu" && values[SLOTS[slot]] === "live",
        shot: sampled?.survey,
      };
    });
    // A file in the artist's folder keeps its id when it is saved again.
    const files = [...SLOTS, "text.font"].map((key) => this.#library.get(String(values[key]))?.bytes);
    return this.#sources.get([drifts ? tick : 0, ...tracked.flatMap(Object.values), ...given, ...files], () =>
      this.#make(Object.fromEntries(KEYS.map((key, i) => [key, given[i]])) as SourceSettings, tick, tracked),
    );
  }

  /** Moves the trackings of whatever moves on by a tick. There are none while nothing does. */
  track(
    values: Values,
    tick: number,
    live: Raster | undefined,
    last: Trackings = [],
    clipTime?: number,
  ): Trackings | undefined {
    // The gray that stands in for the camera is not the room.
    const frames = this.#frames(values, live, clipTime).map((frame, slot) =>
      this.#isFolder(values, slot) ? undefined : frame,
    );
    if (!frames.some(Boolean)) return undefined;
    const [by, relearn] = [String(values["sample.by"]), values["sample.relearn"] === true];
    return frames.map((frame, slot) =>
      frame ? track(last[slot], frame, { source: String(values[SLOTS[slot]]), tick, by, relearn }) : null,
    );
  }

  /** The present frame in each of the `SLOTS` that holds the camera, a clip or a folder. */
  #frames(values: Values, live?: Raster, clipTime?: number): (Raster | undefined)[] {
    return SLOTS.map((key) => {
      const stored = frameAt(this.#library.get(String(values[key])), values, clipTime);
      const frame = values[key] === "live" ? live : stored && rasterOfFrame(stored);
      return frame && cropRaster(frame, cropOf(values));
    });
  }

  /** Whether a slot holds a folder, whose pictures follow one another but each stand still. */
  #isFolder(values: Values, slot: number): boolean {
    return collectionOf(this.#library.get(String(values[SLOTS[slot]]))) !== undefined;
  }

  /** What to tell the artist about a source that works, but may not be what they meant. */
  warnings(values: Values): string[] {
    if (!sourceParams["text.words"].when?.(values)) return [];
    const font = this.#media(String(values["text.font"] ?? sourceParams["text.font"].default), "font");
    const missing = missingLetters(String(values["text.words"] ?? ""), fontOf(font));
    if (missing.length === 0) return [];
    return [`The font "${font.name}" has no ${missing.slice(0, 12).join(" ")}. Add a font that does.`];
  }

  #make(settings: SourceSettings, tick: number, tracked: readonly Tracked[]): Source {
    const mix = settings["source.second"] === "none" ? 0 : settings["source.mix"];
    const sides = [
      { name: settings.source, weight: 1 - mix, now: tracked[0] },
      { name: settings["source.second"], weight: mix, now: tracked[1] },
    ]
      .filter(({ weight }) => weight > 0)
      .map((side) => ({
        ...side,
        ...this.#side(side.name, settings, tick, side.now.frame ?? side.now.picture),
      }));
    const [maskId, movingMask] = [settings["source.mask"], tracked[2].frame];
    const mask =
      maskId === "none" ? undefined : (movingMask ?? tracked[2].picture ?? this.#still(maskId, settings));
    const moves = movingMask || sides.some(({ now }) => now.frame);
    const ingredients = () =>
      sides.flatMap(({ name, frame, rasters, weight, now }) => {
        const own = {
          ...settings,
          ...((UNFITTED.includes(name) || now.sharp) && NO_FITTING),
          keepColors: clipOf(this.#library.get(name))?.colored === true,
        };
        return rasters().map(([plain, share]) => {
          const cutOut = (pixels: Raster): Raster => (mask ? masked(pixels, frame, mask) : pixels);
          const whole = leveled(plain, own, undefined, now.shot);
          const raster = cutOut(movingMask && !now.frame ? shrink(whole, MASKED_SIZE) : whole);
          // Where the next frame is soon there, the density is measured on a small one.
          const density = () => {
            if (!now.frame && !movingMask) return densityOf(raster, frame, own);
            const small = now.small ? leveled(now.small, own, undefined, now.shot) : shrink(whole, TRACKED);
            return densityOf(cutOut(small), frame, own);
          };
          // Under a mask that moves, the copy would have to be cut out for each frame.
          const original = movingMask
            ? undefined
            : originalOf(this.#library.get(name), cropOf(own), own, whole, raster);
          return { raster, original, frame, weight: weight * share, density };
        });
      });
    const brush = {
      x: settings["brush.x"],
      y: settings["brush.y"],
      radius: settings["brush.size"],
      share: settings["brush.strength"],
    };
    return new Mixture(
      mixBounds(sides[0].frame, sides[sides.length - 1].frame, mix),
      ingredients,
      settings["brush.down"] ? brush : undefined,
      moves && settings["source.follow"] ? settings["source.lag"] : 0,
    );
  }

  #side(name: string, settings: SourceSettings, tick: number, present?: Raster): Side {
    const crop = settings["source.crop"];
    const frame = cropped(crop, { width: 16, height: 9 });
    if (name === "fractal") return { frame, rasters: () => this.#fractal(settings, frame, tick) };
    const raster = present ?? (name === "text" ? this.#text(settings, frame) : this.#still(name, settings));
    return { frame: cropped(crop, raster), rasters: () => [[raster, 1]] };
  }

  #still(id: string, settings: SourceSettings): Raster {
    return cropRaster(rasterOf(this.#media(id, "picture")), cropOf(settings));
  }

  #media(id: string, kind: Media["kind"]): Media {
    const media = this.#library.get(id);
    if (!media) throw new Error(`There is no ${kind} "${id}" in this scene. Add the file, or pick another.`);
    return needKind(kind, media);
  }

  #fractal(settings: SourceSettings, frame: Bounds, tick: number): Shares {
    const drift = settings["fractal.drift"];
    const period = ticksOf(settings["fractal.period"]);
    const moments = Math.round(period / DRIFT_TICKS);
    const fractalAt = (moment: number): Fractal => ({
      kind: settings["fractal.kind"],
      power: settings["fractal.power"],
      angle: settings["fractal.angle"],
      reach: settings["fractal.reach"],
      seed: settings["fractal.seed"],
      x: settings["fractal.x"],
      y: settings["fractal.y"],
      zoom: settings["fractal.zoom"],
      turn: settings["fractal.turn"],
      palette: settings["fractal.palette"],
      detail: settings["fractal.detail"],
      drift,
      phase: (moment % moments) / moments,
    });
    const keyOf = (moment: number): unknown[] => [
      settings["source.crop"],
      ...Object.values(fractalAt(moment)),
    ];
    const painting = (moment: number): Painting =>
      this.#paintings.get(keyOf(moment), () => new Painting(fractalAt(moment), frame));
    const finished = (moment: number): Raster =>
      this.#fractals.get(keyOf(moment), () =>
        costly("fractal", keyOf(moment), () => painting(moment).finish()),
      );
    if (drift === 0) return [[finished(0), 1]];
    const place = ((tick % period) * moments) / period;
    const moment = Math.floor(place);
    const fade = place - moment;
    const [now, next] = [finished(moment), finished(moment + 1)];
    // The moment after is painted a little each tick, so that no one tick pays for it.
    painting(moment + 2).advance(Math.min(fade + moments / period, 1));
    return [
      [now, 1 - fade],
      [next, fade],
    ];
  }

  #text(settings: SourceSettings, frame: Bounds): Raster {
    const font = this.#media(settings["text.font"], "font");
    const {
      "text.words": words,
      "text.weight": weight,
      "text.align": align,
      "text.spacing": spacing,
      "text.size": size,
    } = settings;
    const shape = [settings["source.crop"], nameFile(font.bytes), words, weight, align, spacing, size];
    const lettering = (): Lettering =>
      this.#letterings.get(shape, () =>
        setLettering({ words, font: fontOf(font, weight), align, spacing }, size, frame),
      );
    const inks = {
      from: settings["text.from"],
      to: settings["text.to"],
      ground: settings["text.ground"],
      clear: settings["text.clear"],
    };
    const key = [...shape, ...Object.values(inks)];
    return this.#texts.get(key, () => costly("text", key, () => inkLettering(lettering(), inks)));
  }
}
