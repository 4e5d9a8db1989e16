import { Unsupported } from "./limits.ts";
import { readTiffPage, type TiffPage } from "./tiff-samples.ts";

/** An upright picture: 8-bit RGBA, or 16-bit gray and alpha for a heightfield. */
export type TiffPicture = {
  readonly width: number;
  readonly height: number;
  readonly profile?: Uint8Array;
} & (
  | { readonly channels: 4; readonly data: Uint8ClampedArray<ArrayBuffer> }
  | { readonly channels: 2; readonly data: Uint16Array }
);

/** The values of the PhotometricInterpretation tag. */
const [WHITE_IS_ZERO, GRAY, RGB, PALETTE, CMYK] = [0, 1, 2, 3, 5];
const PREMULTIPLIED = 1;

/** The samples that stand for black and white. Measured heights, as in an elevation model, span their own range. */
function rangeOf(page: TiffPage, isGray: boolean, noData: number): [low: number, high: number] {
  if (!page.measured) return [0, 2 ** page.bits - 1];
  let [low, high] = [Infinity, -Infinity];
  for (let y = 0; y < page.height && isGray; y++) {
    for (let x = 0; x < page.width; x++) {
      const value = page.sample(x, y, 0);
      if (value !== noData && Number.isFinite(value))
        [low, high] = [Math.min(low, value), Math.max(high, value)];
    }
  }
  return low < high && (low < 0 || high > 1) ? [low, high] : [0, 1];
}

/** Decodes the first page of a TIFF. It changes `file`. */
export function decodeTiff(file: ArrayBuffer): TiffPicture {
  const page = readTiffPage(file);
  const { tag, sample } = page;
  const model = tag("photometric")?.[0] ?? WHITE_IS_ZERO;
  const colors = { [WHITE_IS_ZERO]: 1, [GRAY]: 1, [PALETTE]: 1, [RGB]: 3, [CMYK]: 4 }[model];
  if (!colors) throw new Unsupported("its colors are not RGB, gray or CMYK. Save it in one of those");
  const isGray = model <= GRAY;
  const alphaKind = page.channels > colors ? (tag("extraChannels")?.[0] ?? 2) : 0;
  const noData = Math.fround(parseFloat(String(tag("noData"))));
  const [low, high] = rangeOf(page, isGray, noData);
  const level = (x: number, y: number, channel: number): number =>
    (sample(x, y, channel) - low) / (high - low);
  const palette = tag("palette") ?? [];

  // Orientations 5 to 8 swap the axes, and each mirrors none, one or both of the stored axes.
  const orientation = tag("orientation")?.[0] ?? 1;
  const [swap, flipX, flipY] = [
    [5, 6, 7, 8],
    [2, 3, 7, 8],
    [3, 4, 6, 7],
  ].map((some) => some.includes(orientation));
  const [width, height] = swap ? [page.height, page.width] : [page.width, page.height];
  const profile = colors !== 4 && !isGray && tag("profile") ? Uint8Array.from(tag("profile")!) : undefined;
  const picture: TiffPicture =
    isGray && page.bits > 8
      ? { width, height, channels: 2, data: new Uint16Array(2 * width * height) }
      : { width, height, channels: 4, data: new Uint8ClampedArray(4 * width * height), profile };
  const { data, channels } = picture;
  const full = channels === 2 ? 65535 : 255;

  for (let y = 0; y < page.height; y++) {
    for (let x = 0; x < page.width; x++) {
      const u = flipX ? page.width - 1 - x : x;
      const v = flipY ? page.height - 1 - y : y;
      const at = channels * (swap ? u * width + v : v * width + u);
      const first = sample(x, y, 0);
      if (Number.isNaN(first) || (first === noData && isGray)) continue;
      const alpha = alphaKind ? level(x, y, colors) : 1;
      for (let i = 0; i < channels - 1; i++) {
        let value = level(x, y, colors === 1 ? 0 : i);
        if (model === PALETTE) value = palette[(i * palette.length) / 3 + first] / 65535;
        else if (model === CMYK) value = (1 - value) * (1 - level(x, y, 3));
        else if (model === WHITE_IS_ZERO) value = 1 - value;
        data[at + i] = Math.round(full * Math.min(alphaKind === PREMULTIPLIED ? value / alpha : value, 1));
      }
      data[at + channels - 1] = Math.round(full * alpha);
    }
  }
  return picture;
}
