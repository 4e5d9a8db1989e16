import { cropped, mixBounds } from "../../sources/bounds.ts";
import { Painting } from "../../sources/fractal/painting.ts";
import type { Fractal } from "../../sources/fractal/view.ts";
import { type Library, type Media, needKind } from "../../sources/media.ts";
import { Mixture } from "../../sources/mixture.ts";
import { rasterOf } from "../../sources/picture.ts";
import { Recent } from "../../sources/recent.ts";
import type { Bounds, Raster, Source } from "../../sources/source.ts";
import { fontOf } from "../../sources/text/font.ts";
import { missingLetters } from "../../sources/text/layout.ts";
import { inkLettering, setLettering, type Lettering } from "../../sources/text/text.ts";
import { ticksOf } from "../clock.ts";
import { densityOf, leveled } from "./densities.ts";
import type { Values, ValuesOf } from "../params/param.ts";
import { sourceParams } from "./source-params.ts";

type SourceSettings = ValuesOf<typeof sourceParams>;
type Shares = [raster: Raster, share: number][];
/** One side of the crossfade. A fractal is painted only once it is read, so a drag paints it once a tick. */
interface Side {
  readonly frame: Bounds;
  readonly rasters: () => Shares;
}

const KEYS = Object.keys(sourceParams) as (keyof SourceSettings)[];
/** A drifting fractal is painted this many ticks apart, and crossfaded in between. */
const DRIFT_TICKS = 12;

/** Fractals and text have the colors that the artist chose, and a camera sets its own exposure. */
const UNFITTED = ["fractal", "text", "live"];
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
  readonly #letterings = new Recent<Lettering>(1);
  readonly #texts = new Recent<Raster>(1);

  constructor(library: Library) {
    this.#library = library;
  }

  /** The source at a tick; the same object for as long as nothing about it changes. Absent values take defaults. */
  at(values: Values, tick: number, live: Raster = NO_SIGNAL): Source {
    const given = KEYS.map((key) => values[key] ?? sourceParams[key].default);
    const drifts = values["fractal.drift"] && sourceParams["fractal.drift"].when?.(values);
    const watches = values.source === "live" || values["source.second"] === "live";
    // A file in the artist's folder keeps its id when it is saved again.
    const files = ["source", "source.second", "text.font"].map(
      (key) => this.#library.get(String(values[key]))?.bytes,
    );
    return this.#sources.get([drifts ? tick : 0, watches && live, ...given, ...files], () =>
      this.#make(Object.fromEntries(KEYS.map((key, i) => [key, given[i]])) as SourceSettings, tick, live),
    );
  }

  /** What to tell the artist about a source that works, but may not be what they meant. */
  warnings(values: Values): string[] {
    if (!sourceParams["text.words"].when?.(values)) return [];
    const font = this.#media(String(values["text.font"] ?? sourceParams["text.font"].default), "font");
    const missing = missingLetters(String(values["text.words"] ?? ""), fontOf(font));
    if (missing.length === 0) return [];
    return [`The font "${font.name}" has no ${missing.slice(0, 12).join(" ")}. Add a font that does.`];
  }

  #make(settings: SourceSettings, tick: number, live: Raster): Source {
    const mix = settings["source.second"] === "none" ? 0 : settings["source.mix"];
    const sides = [
      { name: settings.source, weight: 1 - mix },
      { name: settings["source.second"], weight: mix },
    ]
      .filter(({ weight }) => weight > 0)
      .map(({ name, weight }) => ({ ...this.#side(name, settings, tick, live), name, weight }));
    const ingredients = () =>
      sides.flatMap(({ name, frame, rasters, weight }) => {
        const own = UNFITTED.includes(name) ? { ...settings, ...NO_FITTING } : settings;
        return rasters().map(([plain, share]) => {
          const raster = leveled(plain, own);
          return { raster, frame, weight: weight * share, density: () => densityOf(raster, frame, own) };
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
    );
  }

  #side(name: string, settings: SourceSettings, tick: number, live: Raster): Side {
    const crop = settings["source.crop"];
    const frame = cropped(crop, { width: 16, height: 9 });
    if (name === "fractal") return { frame, rasters: () => this.#fractal(settings, frame, tick) };
    const raster =
      name === "live"
        ? live
        : name === "text"
          ? this.#text(settings, frame)
          : rasterOf(this.#media(name, "picture"));
    return { frame: cropped(crop, raster), rasters: () => [[raster, 1]] };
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
    const painting = (moment: number): Painting => {
      const fractal: Fractal = {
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
      };
      return this.#paintings.get(
        [settings["source.crop"], ...Object.values(fractal)],
        () => new Painting(fractal, frame),
      );
    };
    if (drift === 0) return [[painting(0).finish(), 1]];
    const place = ((tick % period) * moments) / period;
    const moment = Math.floor(place);
    const fade = place - moment;
    const [now, next] = [painting(moment).finish(), painting(moment + 1).finish()];
    // The moment after is painted a little each tick, so that no one tick pays for it.
    painting(moment + 2).advance(Math.min(fade + moments / period, 1));
    return [
      [now, 1 - fade],
      [next, fade],
    ];
  }

  #text(settings: SourceSettings, frame: Bounds): Raster {
    const type = {
      words: settings["text.words"],
      font: fontOf(this.#media(settings["text.font"], "font"), settings["text.weight"]),
      align: settings["text.align"],
      spacing: settings["text.spacing"],
    };
    const size = settings["text.size"];
    const lettering = this.#letterings.get([settings["source.crop"], size, ...Object.values(type)], () =>
      setLettering(type, size, frame),
    );
    const inks = {
      from: settings["text.from"],
      to: settings["text.to"],
      ground: settings["text.ground"],
      clear: settings["text.clear"],
    };
    return this.#texts.get([lettering, ...Object.values(inks)], () => inkLettering(lettering, inks));
  }
}
