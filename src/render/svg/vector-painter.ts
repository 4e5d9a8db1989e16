import type { Dots, Field, Lines, Mesh, Painter } from "../../sketch/painter.ts";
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

  /** A glowing mesh is light between other marks, and is left out. */
  mesh(mesh: Mesh): void {
    if (mesh.blend !== "glow") this.fills.push(structuredClone(mesh));
  }

  /** So are soft, glowing dots over other marks. */
  dots({ blend, soft }: Dots): void {
    this.raster ||= this.empty || blend !== "glow" || !soft;
  }

  lattice(): void {
    this.raster = true;
  }

  pictures(): void {
    this.raster = true;
  }

  /** A field over other marks is their texture, and is left out. One under them all is the picture itself. */
  field({ detail }: Field): void {
    this.raster ||= this.empty && detail === undefined;
  }
}
