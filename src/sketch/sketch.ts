import type P5 from "p5";
import type { Random } from "../math/random.ts";
import type { Som, SomOptions } from "../som/index.ts";
import type { Library } from "../sources/media.ts";
import type { PlacedFlow } from "../sources/moving/flow.ts";
import type { Bounds, Source } from "../sources/source.ts";
import type { Point } from "./eye.ts";
import type { SketchInput } from "./input.ts";
import type { Painter } from "./painter.ts";
import type { Params, Value, Values, ValuesOf } from "./params/param.ts";
import type { PlainProgram } from "./plain/program.ts";
import type { View } from "./view.ts";

export type { Point };

/** What `setup`, `step` and `draw` all know. */
export interface Context<P extends Params = Params> {
  /** The piece's own values, and which source is chosen: "fractal", "text" or a picture's id. */
  readonly params: ValuesOf<P> & { readonly source?: Value };
  readonly source: Source;
  /** From 1 at the start down to 0 once the piece has cooled. Reheating raises it again. */
  readonly heat: number;
  /** Seconds since the piece started. */
  readonly time: number;
}

/** What `setup` and `step` get. There is no canvas, size or wall clock here. */
export interface StepContext<P extends Params = Params> extends Context<P> {
  /** Steps since the piece started, 60 a second. */
  readonly tick: number;
  /** How a clip or a camera's picture is moving, for `keepUp`. */
  readonly flow?: PlacedFlow;
  /** The scene's files, by the ids that media parameters hold. */
  readonly library: Library;
  /** The piece's seeded random generator. */
  readonly random: Random;
  /** Makes a map, seeded by the piece. */
  createSom(this: void, options: SomOptions): Som;
}

/** What `draw` gets. */
export interface DrawContext<P extends Params = Params, Assets = unknown> extends Context<P> {
  /** What `load` gave. */
  readonly assets: Assets;
  readonly view: View;
  /** The scene's files, by the ids that media parameters hold. */
  readonly library: Library;
  /** Draws thousands of marks in one call. */
  readonly paint: Painter;
  /** Runs from 0 to 1 every `seconds`, over and over. In a loop the period is fitted so that it closes. */
  cycle(this: void, seconds: number): number;
  /** Where the pointer hovers, in the studio only. */
  readonly pointer?: Point;
}

/** A file that a piece offers to save. */
export interface SketchFile {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** The kinds of picture for which a piece may have another ground. */
export type PictureKey = "dark" | "pale" | "gray";

/** A piece: its parameters, how its state starts and moves on, and how that state looks. */
export interface Sketch<P extends Params = Params, State = unknown, Assets = unknown> {
  readonly title: string;
  /** One sentence for the picker and for `somscape list`. */
  readonly about?: string;
  readonly params: P;
  /** This piece's own defaults for shared parameters, such as `source` or `sample.by`. */
  readonly defaults?: Values;
  /** The defaults, such as the ground's color, that suit a dark, a pale or a gray picture better. They apply with `source.auto`. */
  readonly grounds?: Readonly<Partial<Record<PictureKey, Values>>>;
  /** Named settings, of the piece's parameters and shared ones. */
  readonly presets?: Readonly<Record<string, Partial<ValuesOf<P>> & Values>>;
  /** False for a piece that has no use for a source or for heat; their controls are then left out. */
  readonly usesSource?: boolean;
  /** True for a piece that shows all of a folder at once. Any other is given its pictures one after another. */
  readonly showsFolder?: boolean;
  /** Whether these values give a fine form: one with a `fineness`, which shaders draw. `withFineForm` declares it. */
  isFine?(params: ValuesOf<P>): boolean;
  /** True for a piece whose `input` wants the keyboard. */
  readonly usesKeys?: boolean;
  /** The plain p5 sketch that this piece runs. Its state is a journal, which cannot be mixed. */
  readonly plain?: PlainProgram;
  /** The rectangle to frame, if not the source's. */
  stage?(params: ValuesOf<P>): Bounds | undefined;
  /** The rectangle to frame instead where the frame is taller than it is wide, as on a phone. */
  uprightStage?(params: ValuesOf<P>): Bounds | undefined;
  /** With "webgl", `draw` gets p5 in its WEBGL mode, over whatever `paint` draws. */
  readonly renderer?: "p2d" | "webgl";
  /** Loads pictures, fonts, models or shaders with p5 before the first frame. `draw` gets the result as `assets`. */
  load?(p: P5): Assets | Promise<Assets>;
  /** Makes the state: plain objects and arrays of numbers, text, typed arrays and maps. */
  setup(context: StepContext<P>): State;
  /** Moves the state on by one tick. It may return an error, for the studio's graph. */
  step(state: State, context: StepContext<P>): number | void;
  /** For a piece that ignores the heat: whether its map is unfinished. A paused studio finishes a new one. */
  isTraining?(state: State): boolean;
  /** Draws the state without changing it. It may run many times a tick, or not at all. */
  draw(p: P5, state: State, context: DrawContext<P, Assets>): void;
  /** Buttons that save a file, as in `{ "Save map": (state, { params, library }) => ({ name, bytes }) }`. */
  readonly files?: {
    readonly [label: string]: {
      make(state: State, context: Pick<DrawContext<P>, "params" | "library">): SketchFile;
    }["make"];
  };
  /** Turns a click or a drag into parameter changes, in place of the brush. The context adds `pointer`, `dragging` and `stage`. */
  press?(
    state: State,
    context: Context<P> & { readonly stage: Bounds; readonly pointer: Point; readonly dragging: boolean },
  ): Values | void;
  /** Turns a key into parameter changes. An arrow key is a `step` of 1 across or down, and Enter is no step. */
  key?(params: ValuesOf<P>, step: Point): Values | void;
  /** Changes the state for a pointer or key event, in place of the brush. Takes keep these events. */
  input?(state: State, input: SketchInput): void;
}

/** Sketches by id. */
export type Sketches = ReadonlyMap<string, Sketch>;

/** Declares a piece, with its parameters and state typed from what you write. */
export function defineSketch<P extends Params, State, Assets>(
  sketch: Sketch<P, State, Assets>,
): Sketch<P, State, Assets> {
  return sketch;
}

/** The sketch with this id, or an error that lists the ones there are. */
export function findSketch(sketches: Sketches, id: string): Sketch {
  const sketch = sketches.get(id);
  if (!sketch) throw new Error(`There is no piece "${id}". Choose from ${[...sketches.keys()].join(", ")}.`);
  return sketch;
}
