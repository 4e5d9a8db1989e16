import type { Lines, Mesh, Painter } from "../../sketch/painter.ts";
import type { Color } from "../../math/color.ts";

/** A painter that draws nothing, and keeps the marks that have a vector form. */
export class VectorPainter implements Painter {
  ground: Color = "#ffffff";
  readonly strokes: Lines[] = [];
  readonly fills: Mesh[] = [];
  /** True once the piece has drawn something that lines and flat fills cannot stand for. */
  raster = false;

  get empty(): boolean {
    return this.strokes.length + this.fills.length === 0;
  }

  background(color: Color): void {
    this.ground = color;
  }

  // A sketch may use its arrays again for its next marks.
  lines(lines: Lines): void {
    this.strokes.push(structuredClone(lines));
  }

  mesh(mesh: Mesh): void {
    this.fills.push(structuredClone(mesh));
  }

  dots(): void {
    this.raster = true;
  }

  lattice(): void {
    this.raster = true;
  }

  /** A field over other marks is their texture, and is left out. One under them all is the picture itself. */
  field(): void {
    this.raster ||= this.empty;
  }
}
