import type { Color, Lab } from "../math/color.ts";
import type { Bounds, Original, Raster } from "../sources/source.ts";
import type { WeightGrid, WinnerGrid } from "./map-grids.ts";

/** The points that one line passes through, by index. It is closed if it ends where it starts. */
export type Path = ArrayLike<number>;

/** What all marks share. Positions and sizes are in source units; an array holds one value a point. */
export interface Marks {
  /** x and y, point after point. */
  readonly points: Float32Array;
  /** One color, or three OKLab numbers a point. */
  readonly color: Color | Float32Array;
  readonly opacity?: number | Float32Array;
  /** From 0 (near) to 1 (far). Marks with depths hide one another, whatever their order. */
  readonly depths?: Float32Array;
  /** "glow" adds light where marks overlap. */
  readonly blend?: "over" | "glow";
  /** The name of these marks' layer in an SVG. */
  readonly pen?: string;
}

/** How lines or a mesh look from close by, or in a large print. It costs nothing until then, and an SVG leaves it out. */
export interface CloseUp {
  /**
   * GLSL with a field's functions that defines `vec4 shade(q, vec3 lab)`: the OKLab color and opacity at `p` of a mark
   * whose own color is `lab`. For a mesh, `q` is a vec4 of its `data`. For a line it is a vec2: its `data`, and then -1
   * to 1 from edge to edge, and out to 1.6. A line's can read its `radius`, the unit vector `across` it, and its
   * `stride`, which is the length in which its `data` rises by 1.
   */
  readonly shader: string;
  /** The close-up fades in as this length, in source units, grows from one pixel to two. */
  readonly detail: number;
  /** Four numbers a point for a mesh, and one for a line. By default each is the point's index. */
  readonly data?: Float32Array;
  /** Curves lines that are joined straight from afar. */
  readonly smooth?: boolean;
  readonly inputs?: Inputs;
}

/** Antialiased lines. One thinner than a pixel is drawn fainter, so its tone is the same at any size. */
export interface Lines extends Marks {
  /** By default one path through all the points in order. */
  readonly paths?: readonly Path[];
  readonly width: number | Float32Array;
  /** Curves through the points instead of joining them straight. */
  readonly smooth?: boolean;
  /** From 0 (flat ink) to 1 (shaded like a round thread). */
  readonly round?: number;
  readonly closeUp?: CloseUp;
}

/** Filled triangles, with color blended between their corners. */
export interface Mesh extends Marks {
  /** Three point indices a triangle. */
  readonly triangles: Uint32Array;
  readonly closeUp?: CloseUp;
}

/** Antialiased discs. */
export interface Dots extends Marks {
  /** The diameter. */
  readonly size: number | Float32Array;
  /** From 0 (a crisp edge) to 1 (a soft glow). */
  readonly soft?: number;
  /**
   * GLSL that colors each disc, by defining `vec4 shade(vec2 q, vec3 rgb)`: the sRGB color and opacity at `q`, which
   * is 1 long at the rim. It can read `soft`, the disc's `center` and `radius` in source units, and `pixel` in radii.
   */
  readonly shader?: string;
  /**
   * GLSL for what is the same all over a disc, which is quicker here than in `shader`. It defines
   * `vec4 prepare(inout vec3 rgb)`, which can read `center` and `radius`. `shade` reads the result as `prepared`.
   */
  readonly prepare?: string;
}

/** Numbers on a grid, row after row, for a field to read. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  /** One to four numbers a cell. */
  readonly data: Float32Array;
  /** Opposite edges join. */
  readonly wrap?: boolean;
  /** Its numbers never change, so they go to the graphics device only once. */
  readonly fixed?: boolean;
}

/** Named values for a shader: a number is a float, 2 to 4 a vector, a color a vec3, a grid a sampler2D. */
export type Inputs = Readonly<
  Record<string, number | readonly number[] | string | Grid | WeightGrid | WinnerGrid>
>;

/** A rectangle colored pixel by pixel. */
export interface Field {
  /**
   * GLSL that defines `vec4 shade(vec2 p)`: the OKLab color and opacity at `p`, in source units.
   * It can call `sourceColor(p)`, `sourceHeight(p)`, `within(p)` (0 to 1 across the bounds),
   * `smoothAt(grid, uv)` (bicubic), `contour(level, width)`, `noise(p)`, `chance(p)`, and read `pixel` and each input.
   */
  readonly shader: string;
  readonly inputs?: Inputs;
  /** By default the stage. */
  readonly bounds?: Bounds;
  /** Makes it a texture for close-ups only, as a `CloseUp`'s `detail` does. */
  readonly detail?: number;
}

/** Up to four million cells or dots, placed and colored by GLSL that has a field's inputs and functions. */
export interface LatticeMarks {
  /** How many lie across and down. */
  readonly size: { readonly width: number; readonly height: number };
  /** Cells join into one sheet. Dots are soft, and each holds as much ink as a square of its size. */
  readonly as: "cells" | "dots";
  /**
   * GLSL that defines `vec3 place(vec2 uv)`, where `uv` runs from 0 to 1 over the lattice: x and y in source units,
   * and then the sheet's height toward the viewer or the dot's size.
   */
  readonly place: string;
  /**
   * GLSL that defines `vec4 shade(vec2 uv, vec2 p)`: the OKLab color and opacity of a dot, or of a pixel of the
   * sheet. A sheet's can also read `across` and `down`, the rates at which `place` changes with `uv`.
   */
  readonly shader: string;
  readonly inputs?: Inputs;
  /**
   * By default higher cells hide lower ones. Otherwise opacities add up, in any order and to any depth:
   * "smoke" averages the colors, and "glow" adds their light.
   */
  readonly blend?: "smoke" | "glow";
}

/** A rectangle that shows part of an image. Its place and size are in source units. */
export interface Picture {
  /** Pixels, or the bytes of a JPEG or PNG file. The same object goes to the graphics device only once. */
  readonly image: Raster | Uint8Array;
  /** The part to show, in shares of the image's width and height. */
  readonly crop: Bounds;
  /** An image file with more detail, and the same part of it. It is drawn instead wherever the image would be blurred. */
  readonly original?: { readonly image: Uint8Array | Original; readonly crop: Bounds };
  /** Where its center is. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Clockwise, in radians. */
  readonly angle?: number;
  /** Added to its OKLab colors. */
  readonly tint?: Lab;
  /** How far its shadow spreads. */
  readonly shadow?: number;
}

/** Bulk drawing. It mixes freely with p5 calls, in the order they are made, but ignores p5's transforms. */
export interface Painter {
  /** Starts the frame on a ground color, with the artist's background picture over it. Unlike p5's, it gives way to `--transparent`. */
  background(color: Color): void;
  /** Takes `Marks` and `Lines`. */
  lines(lines: Lines): void;
  /** Takes `Marks` and `Mesh`. */
  mesh(mesh: Mesh): void;
  /** Takes `Marks` and `Dots`. */
  dots(dots: Dots): void;
  /** Takes a `Field`. */
  field(field: Field): void;
  /** Takes `LatticeMarks`. */
  lattice(marks: LatticeMarks): void;
  /** Draws pictures in order, each over those before it. */
  pictures(pictures: readonly Picture[]): void;
}
