import { Bilinear } from "./bilinear.ts";
import { blur } from "./blur.ts";
import type { Tones } from "./tones.ts";

/** Surroundings are smooth, so they are worked out on about this many blocks along the long side. */
const BLOCKS = 120;
/** How far they reach, in blocks. */
const RADIUS = 3;

/** How far each cell stands out from those around it, scaled so that faint features count nearly as much. */
export function localContrast({ width, height, values, alphas }: Tones): Float32Array {
  const side = Math.ceil(Math.max(width, height) / BLOCKS);
  const columns = Math.ceil(width / side);
  const blocks = columns * Math.ceil(height / side);
  const columnOf = Int32Array.from({ length: width }, (_, x) => x / side);
  const [weights, sums, squares] = [0, 1, 2].map(() => new Float32Array(blocks));
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0, row = Math.floor(y / side) * columns; x < width; x++, i++) {
      const block = row + columnOf[x];
      weights[block] += alphas[i];
      sums[block] += alphas[i] * values[i];
      squares[block] += alphas[i] * values[i] * values[i];
    }
  }
  const cover = blur(weights, columns, RADIUS);
  const around = (totals: Float32Array): Float32Array =>
    blur(totals, columns, RADIUS).map((total, i) => total / Math.max(cover[i], 1e-3));
  const means = around(sums);
  const gains = around(squares).map(
    (square, i) => 0.4 / (Math.sqrt(Math.max(square - means[i] * means[i], 0)) + 0.1),
  );

  const contrast = new Float32Array(values.length);
  const blockGrid = new Bilinear(
    { width: columns, height: blocks / columns },
    { left: -0.5, top: -0.5, width: columns * side, height: (blocks / columns) * side },
  );
  for (let y = 0, i = 0; y < height; y++)
    for (let x = 0; x < width; x++, i++)
      contrast[i] = (values[i] - blockGrid.seek(x, y).value(means)) * blockGrid.value(gains);
  return contrast;
}
