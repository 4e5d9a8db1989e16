import type { Painter } from "../../sketch/painter.ts";
import { boundsOf } from "../../sources/bounds.ts";
import { traceShapes } from "../svg/p5-shapes.ts";
import { VectorPainter } from "../svg/vector-painter.ts";
import { type Realm, wrap } from "./realm.ts";

/** Keeps the shapes that a plain sketch has drawn since its last background, in place of drawing them. */
export class ShapeTrace {
  #marks = new VectorPainter();

  constructor(realm: Realm) {
    const painter: Pick<Painter, "background" | "lines" | "mesh"> = {
      background: (color) => (this.#marks = new VectorPainter()).background(color),
      lines: (lines) => this.#marks.lines(lines),
      mesh: (mesh) => this.#marks.mesh(mesh),
    };
    wrap(realm.p5.prototype, "createCanvas", (create, p, ...given) => {
      const made = create(...given);
      const toSource = (x: number, y: number): number[] => {
        const { left, top, width, height } = boundsOf(p);
        return [left + (x / p.canvas.width) * width, top + (y / p.canvas.height) * height];
      };
      if (!String(given[2]).startsWith("webgl")) traceShapes(p, painter, toSource);
      return made;
    });
    wrap(realm.p5.prototype, "clear", (clear, _p, ...given) => {
      this.#marks = new VectorPainter();
      return clear(...given);
    });
  }

  /** Hands the shapes to a painter. */
  paint(painter: Painter): void {
    painter.background(this.#marks.ground);
    for (const mesh of this.#marks.fills) painter.mesh(mesh);
    for (const lines of this.#marks.strokes) painter.lines(lines);
  }
}
