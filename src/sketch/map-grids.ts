// Maps as a shader's inputs. Unlike `som.weights()` and `som.map()`, these bring nothing back from the GPU.

import type { Pixels, Som } from "../som/index.ts";
import { sharpest, type Source } from "../sources/source.ts";

/** Up to four of each node's weights, as a grid the size of the lattice. */
export interface WeightGrid {
  readonly som: Som;
  readonly first: number;
  readonly count: number;
}

/** The column and row of the BMU of each of a grid of points. */
export interface WinnerGrid {
  readonly som: Som;
  readonly pixels: Pixels;
}

/** Some neighboring weights of every node, such as the positions or the colors, for a shader to read. */
export function weightsOf(som: Som, first: number, count: number): WeightGrid {
  if (!(count >= 1 && count <= 4 && first >= 0 && first + count <= som.dimensions))
    throw new RangeError(`weightsOf takes one to four of the map's ${som.dimensions} dimensions.`);
  return { som, first, count };
}

/**
 * The BMUs of a grid of points over a source, for a shader to read. The map holds colors, or positions scaled by
 * `position` and then colors. In a crossfade it is the stronger picture that is mapped.
 */
export function winnersOf(
  som: Som,
  { bounds, layers }: Source,
  { width, height }: { readonly width: number; readonly height: number },
  position = 1,
): WinnerGrid {
  const { raster, bounds: whole } = layers.reduce((most, layer) =>
    layer.weight > most.weight ? layer : most,
  );
  const pixels: Pixels = {
    picture: sharpest(raster),
    width,
    height,
    crop: [
      (bounds.left - whole.left) / whole.width,
      (bounds.top - whole.top) / whole.height,
      bounds.width / whole.width,
      bounds.height / whole.height,
    ],
    place: [position * bounds.left, position * bounds.top, position * bounds.width, position * bounds.height],
  };
  return { som, pixels };
}
