import { createTexture } from "twgl.js";
import type { Lab } from "../../math/color.ts";
import type { Moment } from "../../sketch/run/moment.ts";
import { replaceWith } from "../faders.ts";
import type { Tile } from "../frame.ts";
import type { Size } from "../shot.ts";
import { glowOf } from "./bloom.ts";
import { inksOf, paletteTable, TABLE_SIDE } from "./palette.ts";
import { Passes, type Target } from "./passes.ts";
import { finishShader, type Step } from "./shader.ts";
import { type DrawEcho, TrailBuffer } from "./trails.ts";

const GRAIN_RATE = 24;

const echoesOf = ({ trail }: Moment) => trail?.echoes.filter(({ clock }) => trail.clock - clock < 1) ?? [];

/** The steps that a moment's finish takes. With none, its picture is left as it is. */
export function stepsOf(moment: Moment): Step[] {
  const differs = (key: string, neutral: number): boolean => moment.values[`finish.${key}`] !== neutral;
  const used: Record<Step, boolean> = {
    TRAILS: echoesOf(moment).length > 0,
    BLOOM: differs("bloom", 0),
    TONE: differs("bloom", 0) || differs("exposure", 0) || differs("contrast", 1) || differs("saturation", 1),
    CONTRAST: differs("contrast", 1),
    PALETTE: inksOf(moment).length > 0,
    GRAIN: differs("grain", 0),
  };
  return (Object.keys(used) as Step[]).filter((step) => used[step]);
}

/** Applies the finish to a canvas. It keeps what it has drawn of trails, which changes no result. */
export class Finisher {
  readonly #passes = new Passes();
  /** Two runs have trails at once in a crossfade. The one that was used last comes first. */
  #trails = ["one trail", "other trail"].map((name) => new TrailBuffer(this.#passes, name));
  #palette?: { readonly inks: string; readonly texture: WebGLTexture };
  #glow?: { readonly of?: Moment; readonly target: Target };

  /** True once the browser has taken the WebGL context away. A new finisher must then take over. */
  get lost(): boolean {
    return this.#passes.gl.isContextLost();
  }

  /** Draws whichever of a moment's echoes it has not drawn yet in this `place`. Call it before `apply`. */
  async drawTrail(moment: Moment, place: string, draw: DrawEcho): Promise<void> {
    const echoes = echoesOf(moment);
    if (!this.#trails[0].holds(echoes)) this.#trails.reverse();
    await this.#trails[0].update(moment, echoes, place, draw);
  }

  /** Whether `gatherGlow` has just been given this moment, as for the earlier tiles of a print. */
  hasGlowOf(moment: Moment): boolean {
    return this.#glow?.of === moment;
  }

  /** For tiles: takes the glow from a drawing of the whole picture, which may be a smaller one. */
  gatherGlow(moment: Moment, canvas: HTMLCanvasElement, whole: Size): void {
    this.#glow = { of: moment, target: glowOf(this.#passes, this.#passes.upload(canvas), whole) };
  }

  /** Finishes a canvas that holds a moment's layers, or one `tile` of them. */
  apply(moment: Moment, steps: readonly Step[], canvas: HTMLCanvasElement, tile?: Tile): void {
    const [passes, [trail], { values, loop, time }] = [this.#passes, this.#trails, moment];
    const picture = passes.upload(canvas);
    if (steps.includes("BLOOM") && !tile) this.#glow = { target: glowOf(passes, picture, canvas) };
    const { of = canvas, x = 0, y = 0 } = tile ?? {};
    const value = (key: string): number => Number(values[`finish.${key}`]);
    passes.show(canvas, finishShader(steps), {
      picture: picture.texture,
      corner: [x, y],
      whole: [of.width, of.height],
      gain: 2 ** value("exposure"),
      contrast: value("contrast"),
      saturation: value("saturation"),
      grain: value("grain"),
      grainFrame: Math.floor((loop?.at ?? time) * GRAIN_RATE + 1e-6),
      ...(steps.includes("BLOOM") && {
        glow: this.#glow!.target.texture,
        bloom: value("bloom") * (0.5 + 1.5 * value("bloom")),
      }),
      ...(steps.includes("PALETTE") && { palette: this.#tableOf(inksOf(moment)), paletteMix: value("mix") }),
      ...(steps.includes("TRAILS") && {
        trail: trail.target!.texture,
        onPaper: trail.onPaper,
        age: moment.trail!.clock - trail.echoes.at(-1)!.clock,
      }),
    });
    replaceWith(canvas, passes.canvas);
  }

  #tableOf(inks: readonly Lab[]): WebGLTexture {
    const { gl } = this.#passes;
    if (this.#palette?.inks === inks.join()) return this.#palette.texture;
    gl.deleteTexture(this.#palette?.texture ?? null);
    const texture = createTexture(gl, {
      target: gl.TEXTURE_3D,
      width: TABLE_SIDE,
      height: TABLE_SIDE,
      depth: TABLE_SIDE,
      internalFormat: gl.RGBA16F,
      type: gl.FLOAT,
      minMag: gl.LINEAR,
      wrap: gl.CLAMP_TO_EDGE,
      src: paletteTable(inks),
    });
    this.#palette = { inks: inks.join(), texture };
    return texture;
  }

  dispose(): void {
    this.#passes.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
