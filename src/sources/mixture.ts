import { writeRoughLab } from "../math/color.ts";
import type { Random } from "../math/random.ts";
import { clamp, lerp } from "../math/scalar.ts";
import { Bilinear } from "./bilinear.ts";
import { covering } from "./bounds.ts";
import type { Density } from "./density.ts";
import { gradePixel } from "./grade.ts";
import {
  type Bounds,
  type Features,
  isOpaque,
  type Original,
  type Raster,
  type Source,
  type SourceLayer,
  wordsOf,
} from "./source.ts";

/** One raster's part in a source. */
export interface Ingredient {
  readonly raster: Raster;
  readonly original?: Original;
  /** The bounds that it would have alone: its own proportions, or its crop's. */
  readonly frame: Bounds;
  readonly weight: number;
  /** Where in the frame to sample. It is asked for once, and only if the piece samples. */
  readonly density: () => Density;
}

/** A soft disc that takes a share of the samples. */
export interface Brush {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly share: number;
}

/** How often a point that missed is drawn again. */
const TRIES = 24;
/** Points drawn at a time: few enough that their pixels stay in the processor's nearest cache. */
const BATCH = 96;

class Placed implements SourceLayer {
  readonly raster: Raster;
  readonly original?: Original;
  readonly bounds: Bounds;
  readonly weight: number;
  readonly frame: Bounds;
  readonly pixels: Bilinear;
  readonly #opaque: boolean;
  /** A moving frame's pixels as they came. So many of its colors are read that they have a quicker way. */
  readonly #words?: Int32Array;
  readonly #ingredient: Ingredient;
  #sampling?: { density: Density; cells: Bilinear };

  constructor(ingredient: Ingredient, within: Bounds) {
    this.#ingredient = ingredient;
    this.raster = ingredient.raster;
    this.original = ingredient.original;
    const plain = this.raster.graded?.plain ?? this.raster;
    this.#opaque = plain.moving ?? isOpaque(plain);
    if (plain.moving) this.#words = wordsOf(plain);
    this.weight = ingredient.weight;
    this.frame = covering(ingredient.frame, within);
    this.bounds = covering(this.raster, this.frame);
    this.pixels = new Bilinear(this.raster, this.bounds);
  }

  get sampling(): { density: Density; cells: Bilinear } {
    if (this.#sampling) return this.#sampling;
    const density = this.#ingredient.density();
    return (this.#sampling = { density, cells: new Bilinear(density.cells, this.frame) });
  }

  colorAt(x: number, y: number, out: { [index: number]: number }, at: number): void {
    const { raster } = this;
    if (!this.#words) return this.pixels.seek(x, y).color(raster.rgba, out, at);
    const pixel = this.pixels.seek(x, y).word(this.#words);
    writeRoughLab(raster.graded ? gradePixel(pixel, raster.graded.grade) : pixel, out, at);
  }

  alphaAt(x: number, y: number): number {
    return this.#opaque ? 1 : this.pixels.seek(x, y).value(this.raster.rgba, 4, 3) / 255;
  }
}

/** A source made of weighted rasters, each scaled to cover the bounds and never stretched. */
export class Mixture implements Source {
  readonly bounds: Bounds;
  readonly lag: number;
  readonly #ingredients: () => readonly Ingredient[];
  readonly #brush?: Brush;
  readonly #points = new Float64Array(2 * BATCH);
  readonly #part = new Float64Array(3);
  #layers?: readonly Placed[];

  /** The ingredients are asked for once, and only if the source is read. */
  constructor(bounds: Bounds, ingredients: () => readonly Ingredient[], brush?: Brush, lag = 0) {
    this.bounds = bounds;
    this.lag = lag;
    this.#ingredients = ingredients;
    this.#brush = brush;
  }

  get layers(): readonly Placed[] {
    return (this.#layers ??= this.#ingredients().map((ingredient) => new Placed(ingredient, this.bounds)));
  }

  // A cropped raster goes on past the bounds, where the source does not.
  #x(x: number): number {
    return clamp(x, this.bounds.left, this.bounds.left + this.bounds.width);
  }

  #y(y: number): number {
    return clamp(y, this.bounds.top, this.bounds.top + this.bounds.height);
  }

  colorAt(x: number, y: number, out: { [index: number]: number }, at = 0): void {
    const layers = this.layers;
    x = this.#x(x);
    y = this.#y(y);
    if (layers.length === 1) return layers[0].colorAt(x, y, out, at);
    const part = this.#part;
    let [lightness, a, b, total] = [0, 0, 0, 0];
    for (const layer of layers) {
      const weight = layer.weight * layer.alphaAt(x, y);
      layer.colorAt(x, y, part, 0);
      lightness += weight * part[0];
      a += weight * part[1];
      b += weight * part[2];
      total += weight;
    }
    out[at] = lightness / (total || 1);
    out[at + 1] = a / (total || 1);
    out[at + 2] = b / (total || 1);
  }

  heightAt(x: number, y: number): number {
    let height = 0;
    for (const { pixels, raster, weight } of this.layers)
      height += weight * pixels.seek(this.#x(x), this.#y(y)).value(raster.heights);
    return height;
  }

  alphaAt(x: number, y: number): number {
    let alpha = 0;
    for (const layer of this.layers) alpha += layer.weight * layer.alphaAt(this.#x(x), this.#y(y));
    return alpha;
  }

  densityAt(x: number, y: number): number {
    x = this.#x(x);
    y = this.#y(y);
    let sum = 0;
    for (const layer of this.layers) {
      const { density, cells } = layer.sampling;
      sum += layer.weight * layer.alphaAt(x, y) * density.of(cells.seek(x, y).value(density.cells.tones));
    }
    const brush = this.#brush;
    if (!brush) return sum;
    const near = softDisc((x - brush.x) / brush.radius, (y - brush.y) / brush.radius);
    return lerp(sum, this.alphaAt(x, y), near * Math.sqrt(brush.share));
  }

  samples(random: Random, count: number, { position, height, color }: Features): Float32Array {
    const columns = (position === undefined ? 0 : 2) + (height === undefined ? 0 : 1);
    const rows = new Float32Array(count * (columns + (color === undefined ? 0 : 3)));
    for (let done = 0, at = 0; done < count; done += BATCH) {
      const points = this.#drawPoints(random, Math.min(BATCH, count - done));
      for (const { pixels, raster } of this.layers) {
        if (height !== undefined) pixels.fetch(points, raster.heights, 1);
        if (color !== undefined && !raster.moving) pixels.fetch(points, raster.rgba, 4);
      }
      for (let i = 0; i < points.length; i += 2) {
        const x = points[i];
        const y = points[i + 1];
        if (position !== undefined) {
          rows[at++] = x * position;
          rows[at++] = y * position;
        }
        if (height !== undefined) rows[at++] = this.heightAt(x, y) * height;
        if (color !== undefined) {
          this.colorAt(x, y, rows, at);
          rows[at++] *= color;
          rows[at++] *= color;
          rows[at++] *= color;
        }
      }
    }
    return rows;
  }

  #drawPoints(random: Random, count: number): Float64Array {
    const points = this.#points.subarray(0, 2 * count);
    const point = this.#part;
    const brush = this.#brush;
    for (let i = 0; i < points.length; i += 2) {
      if (!(brush && random.next() < brush.share && this.#paint(random, brush, point)))
        this.#draw(random, point);
      points[i] = point[0];
      points[i + 1] = point[1];
    }
    return points;
  }

  #holds(point: Float64Array): boolean {
    return this.#x(point[0]) === point[0] && this.#y(point[1]) === point[1];
  }

  #draw(random: Random, point: Float64Array): void {
    const layers = this.layers;
    if (layers.length === 1) return layers[0].sampling.density.draw(random, this.bounds, point);
    let i = 0;
    for (let pick = random.next(); i < layers.length - 1 && pick >= layers[i].weight; i++)
      pick -= layers[i].weight;
    const { sampling, frame } = layers[i];
    // Between sources of unlike proportions, part of each lies outside the bounds.
    for (let tries = 0; tries < TRIES; tries++) {
      sampling.density.draw(random, frame, point);
      if (this.#holds(point)) return;
    }
    sampling.density.draw(random, this.bounds, point);
  }

  /** Draws a point under the brush, unless all there is clear or outside. */
  #paint(random: Random, brush: Brush, point: Float64Array): boolean {
    for (let tries = 0; tries < TRIES; tries++) {
      const u = random.range(-1, 1);
      const v = random.range(-1, 1);
      point[0] = brush.x + u * brush.radius;
      point[1] = brush.y + v * brush.radius;
      if (this.#holds(point) && random.next() < softDisc(u, v) * this.alphaAt(point[0], point[1]))
        return true;
    }
    return false;
  }
}

/** Falls from 1 at the origin to 0 at a distance of 1. */
function softDisc(u: number, v: number): number {
  return Math.max(0, 1 - u * u - v * v);
}
