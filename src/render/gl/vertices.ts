import type { Dots, Lines, Marks, Mesh } from "../../sketch/painter.ts";
import { gather, isClosed, MAX_CUTS, pathsOf, POINT, trace } from "../curve.ts";
import type { Frame } from "../frame.ts";

/** A vertex is x, y and depth; its offset from the mark's spine (2) and the mark's radius; OKLab and opacity. */
export const VERTEX = 10;
/** How far a drawn curve may stray from the true one, in pixels. */
const TOLERANCE = 0.3;

const ROOT_3 = Math.sqrt(3);
/** Triangles around a disc of radius 1, as x, y, x, y… */
const TRIANGLE = Float64Array.of(0, -2, ROOT_3, 1, -ROOT_3, 1);
const HEXAGON = Float64Array.from(
  [0, 2, 4, 0, 1, 2, 2, 3, 4, 4, 5, 0].flatMap((corner) =>
    [Math.cos, Math.sin].map((wave) => (2 / ROOT_3) * wave((corner * Math.PI) / 3)),
  ),
);
/** Above this radius in pixels, the third of its pixels that a hexagon saves is worth its vertices. */
const LARGE_DOT = 12;

/** Turns marks into triangles in pixels, in buffers that it keeps from frame to frame. */
export class Vertices {
  #gathered: Float32Array = new Float32Array();
  #traced: Float32Array = new Float32Array();
  #data: Float32Array = new Float32Array();
  #at = 0;

  /** One triangle strip, with empty triangles between its paths. */
  lines(lines: Lines, frame: Frame): Float32Array {
    this.#begin(lines, lines.width);
    for (const path of pathsOf(lines)) {
      if (path.length < 2) continue;
      this.#traced = room(this.#traced, path.length * POINT * (lines.smooth ? MAX_CUTS : 1));
      const count = trace(this.#gathered, path, lines.smooth ? TOLERANCE / frame.scale : 0, this.#traced);
      this.#data = room(this.#data, this.#at + (2 * count + 2) * VERTEX);
      this.#ribbon(count, isClosed(path), frame);
    }
    return this.#data.subarray(0, this.#at);
  }

  /** A triangle around each dot, or four around a large one. */
  dots(dots: Dots, frame: Frame): Float32Array {
    const count = this.#begin(dots, dots.size);
    const points = this.#gathered;
    for (let p = 0; p < count * POINT; p += POINT) {
      const size = points[p + 3] * frame.scale;
      if (size <= 0) continue;
      const radius = Math.max(size / 2, 0.5);
      const reach = radius + 0.5;
      const fade = Math.min(size * size, 1);
      const corners = radius > LARGE_DOT ? HEXAGON : TRIANGLE;
      this.#data = room(this.#data, this.#at + (corners.length / 2) * VERTEX);
      for (let corner = 0; corner < corners.length; corner += 2) {
        const x = reach * corners[corner];
        const y = reach * corners[corner + 1];
        this.#put(points, p, frame, x, y, x, y, radius, fade);
      }
    }
    return this.#data.subarray(0, this.#at);
  }

  /** One vertex a point. */
  mesh(mesh: Mesh, frame: Frame): Float32Array {
    const count = this.#begin(mesh, 0);
    this.#data = room(this.#data, count * VERTEX);
    for (let p = 0; p < count * POINT; p += POINT) this.#put(this.#gathered, p, frame, 0, 0, 0, 0, 1, 1);
    return this.#data.subarray(0, this.#at);
  }

  #begin(marks: Marks, size: number | Float32Array): number {
    const count = marks.points.length >> 1;
    this.#gathered = room(this.#gathered, count * POINT);
    gather(marks, size, this.#gathered);
    this.#at = 0;
    return count;
  }

  #ribbon(count: number, closed: boolean, frame: Frame): void {
    const points = this.#traced;
    const last = (count - 1) * POINT;
    const first = this.#at;
    this.#at += VERTEX;
    // The direction in which the line arrives, as a unit vector; at an open end, none.
    let inX = closed ? points[0] - points[last - POINT] : 0;
    let inY = closed ? points[1] - points[last - POINT + 1] : 0;
    const arrival = Math.sqrt(inX * inX + inY * inY) || 1;
    inX /= arrival;
    inY /= arrival;
    // This loop is most of what a piece of lines costs, so it writes both sides at once and divides little.
    const data = this.#data;
    const { scale, left, top } = frame;
    let at = this.#at;
    for (let p = 0; p <= last; p += POINT, at += 2 * VERTEX) {
      const next = p < last ? p + POINT : closed ? POINT : p;
      const dx = points[next] - points[p];
      const dy = points[next + 1] - points[p + 1];
      const squared = dx * dx + dy * dy;
      const inverse = 1 / Math.sqrt(squared);
      const outX = squared > 0 ? dx * inverse : inX;
      const outY = squared > 0 ? dy * inverse : inY;
      const sumX = inX + outX;
      const sumY = inY + outY;
      const sum = sumX * sumX + sumY * sumY;
      // A miter keeps the width through a bend; past a right angle it would make a spike.
      const miter = sum >= 2 ? 2 / sum : inX === 0 && inY === 0 ? 1 : Math.sqrt(2 / (sum + 1e-18));
      const width = points[p + 3] * scale;
      const radius = width > 1 ? width / 2 : 0.5;
      const reach = radius + 0.5;
      const x = points[p] * scale + left;
      const y = points[p + 1] * scale + top;
      const asideX = -sumY * miter * reach;
      const asideY = sumX * miter * reach;
      const other = at + VERTEX;
      data[at] = x + asideX;
      data[at + 1] = y + asideY;
      data[at + 3] = reach;
      data[other] = x - asideX;
      data[other + 1] = y - asideY;
      data[other + 3] = -reach;
      data[at + 2] = data[other + 2] = points[p + 2];
      data[at + 4] = data[other + 4] = 0;
      data[at + 5] = data[other + 5] = radius;
      data[at + 6] = data[other + 6] = points[p + 4];
      data[at + 7] = data[other + 7] = points[p + 5];
      data[at + 8] = data[other + 8] = points[p + 6];
      data[at + 9] = data[other + 9] = width < 1 ? points[p + 7] * width : points[p + 7];
      inX = outX;
      inY = outY;
    }
    this.#at = at;
    for (let k = 0, end = this.#at; k < VERTEX; k++) {
      data[first + k] = data[first + VERTEX + k];
      data[end + k] = data[end - VERTEX + k];
    }
    this.#at += VERTEX;
  }

  #put(
    points: Float32Array,
    p: number,
    frame: Frame,
    x: number,
    y: number,
    u: number,
    v: number,
    radius: number,
    fade: number,
  ): void {
    const data = this.#data;
    const at = this.#at;
    data[at] = points[p] * frame.scale + frame.left + x;
    data[at + 1] = points[p + 1] * frame.scale + frame.top + y;
    data[at + 2] = points[p + 2];
    data[at + 3] = u;
    data[at + 4] = v;
    data[at + 5] = radius;
    data[at + 6] = points[p + 4];
    data[at + 7] = points[p + 5];
    data[at + 8] = points[p + 6];
    data[at + 9] = points[p + 7] * fade;
    this.#at = at + VERTEX;
  }
}

/** The same numbers in an array of at least this length. */
function room(array: Float32Array, length: number): Float32Array {
  if (array.length >= length) return array;
  const grown = new Float32Array(Math.max(length, 2 * array.length));
  grown.set(array);
  return grown;
}
