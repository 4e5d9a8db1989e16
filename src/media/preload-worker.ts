import { leveled, measure, type Measures, type Survey } from "../sketch/source/densities.ts";
import { cropped } from "../sources/bounds.ts";
import { readWorkingPng } from "../sources/picture.ts";
import type { Raster } from "../sources/source.ts";

/** A working PNG, and the ways in which it will be sampled. */
export interface Order {
  readonly bytes: Uint8Array;
  readonly surveys: readonly Survey[];
}

/** Its pixels, and for each survey those pixels at its levels and their measures. */
export interface Readied {
  readonly raster: Raster;
  readonly adjusted: readonly Raster[];
  readonly measures: readonly Measures[];
}

self.onmessage = ({ data: { bytes, surveys } }: MessageEvent<Order>) => {
  const raster = readWorkingPng(bytes);
  const adjusted = surveys.map((survey) => leveled(raster, survey));
  const measures = surveys.map((survey, i) =>
    measure(adjusted[i], cropped(survey["source.crop"], raster), survey),
  );
  const parts = [
    raster,
    ...adjusted,
    ...measures.flatMap(({ tones, details, cells }) => [tones, { details }, cells]),
  ];
  const arrays = parts.flatMap(Object.values).filter(ArrayBuffer.isView);
  self.postMessage({ raster, adjusted, measures } satisfies Readied, {
    transfer: [...new Set(arrays.map(({ buffer }) => buffer))],
  });
};
