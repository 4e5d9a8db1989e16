import { type Lattice, scratch } from "somscape";

/** A weft thread changes color this many times from one node to the next, so a few threads can hold a likeness. */
const STITCHES = 3;

/** The stitches of a lattice's rows, as a lattice of their own. */
export const stitchLattice = ({ width, height }: Lattice): Lattice => ({
  width: STITCHES * (width - 1) + 1,
  height,
});

/** Values with `each` numbers a node, carried along each row to every stitch by a Catmull-Rom spline. */
export function alongRows(
  values: Float32Array,
  { width }: Pick<Lattice, "width">,
  each: number,
): Float32Array {
  const rows = values.length / (each * width);
  const length = STITCHES * (width - 1) + 1;
  const stitched = scratch(rows * length * each);
  for (let k = 0; k < each; k++) {
    for (let row = 0; row < rows; row++) {
      let at = row * length * each + k;
      let from = row * width * each + k;
      let b = values[from];
      let c = values[from + each];
      let a = 2 * b - c;
      for (let x = 0; x < width - 1; x++, from += each, at += 3 * each) {
        const d = x < width - 2 ? values[from + 2 * each] : 2 * c - b;
        stitched[at] = b;
        stitched[at + each] = (21 * b + 9 * c - 2 * a - d) / 27;
        stitched[at + 2 * each] = (9 * b + 21 * c - a - 2 * d) / 27;
        a = b;
        b = c;
        c = d;
      }
      stitched[at] = b;
    }
  }
  return stitched;
}
