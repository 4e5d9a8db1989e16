import { leveled, measure, type Measures, type Sampling } from "../sketch/source/densities.ts";
import { cropped } from "../sources/bounds.ts";
import { readWorkingPng } from "../sources/picture.ts";
import type { Raster } from "../sources/source.ts";

/** A working PNG, and the ways in which it will be sampled. */
export interface PreloadRequest {
  readonly bytes: Uint8Array;
  readonly samplings: readonly Sampling[];
}

/** Its pixels and, for each sampling, the pixels with levels applied and their measures. */
export interface PreloadResult {
  readonly raster: Raster;
  readonly adjusted: readonly Raster[];
  readonly measures: readonly Measures[];
}

self.onmessage = ({ data: { bytes, samplings } }: MessageEvent<PreloadRequest>) => {
  const raster = readWorkingPng(bytes);
  const adjusted = samplings.map((sampling) => leveled(raster, sampling));
  const measures = samplings.map((sampling, i) =>
    measure(adjusted[i], cropped(sampling["source.crop"], raster), sampling),
  );
  const parts = [
    raster,
    ...adjusted,
    ...measures.flatMap(({ tones, details, cells }) => [tones, { details }, cells]),
  ];
  const arrays = parts.flatMap(Object.values).filter(ArrayBuffer.isView);
  self.postMessage({ raster, adjusted, measures } satisfies PreloadResult, {
    transfer: [...new Set(arrays.map(({ buffer }) => buffer))],
  });
};
