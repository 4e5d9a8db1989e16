import type { Tile } from "./frame.ts";
import type { Size, Slice } from "./shot.ts";

export const [MAX_COLUMNS, MAX_ROWS, MAX_OVERLAP] = [16, 8, 0.5];
export const GAMMA = { min: 1, max: 3, usual: 2.2 };
/** A blend is drawn as a gradient of this many straight parts. */
const STOPS = 64;

const placeOf = ({ number, columns }: Slice) => ({
  column: (number - 1) % columns,
  row: Math.floor((number - 1) / columns),
});

const overlapOf = (length: number, { overlap }: Slice): number => Math.round(length * overlap);

/** Where a slice of this many pixels lies in the whole picture. */
export function tileOf(slice: Slice, { width, height }: Size): Tile {
  const { column, row } = placeOf(slice);
  const [across, down] = [width, height].map((length) => length - overlapOf(length, slice));
  return {
    of: { width: width + (slice.columns - 1) * across, height: height + (slice.rows - 1) * down },
    x: column * across,
    y: row * down,
  };
}

/**
 * Darkens a slice toward each neighbor, in the context's present transform and composite operation. The light falls
 * along a half cosine, so the light of two slices adds up to 1 all across their overlap.
 */
export function drawEdgeBlend(
  context: CanvasRenderingContext2D,
  slice: Slice,
  { width, height }: Size,
): void {
  const { gamma, columns, rows } = slice;
  if (!gamma) return;
  const { column, row } = placeOf(slice);
  const [across, down] = [overlapOf(width, slice), overlapOf(height, slice)];
  // Each runs from an edge inward.
  const ramps: (false | [number, number, number, number])[] = [
    across > 0 && column > 0 && [0, 0, across, 0],
    across > 0 && column < columns - 1 && [width, 0, width - across, 0],
    down > 0 && row > 0 && [0, 0, 0, down],
    down > 0 && row < rows - 1 && [0, height, 0, height - down],
  ];
  for (const ramp of ramps.filter((each) => each !== false)) {
    const gradient = (context.fillStyle = context.createLinearGradient(...ramp));
    for (let stop = 0; stop <= STOPS; stop++) {
      const light = (1 - Math.cos((Math.PI * stop) / STOPS)) / 2;
      gradient.addColorStop(stop / STOPS, `rgb(0 0 0 / ${1 - light ** (1 / gamma)})`);
    }
    context.fillRect(0, 0, width, height);
  }
}
