// A thumbnail is the mean red, green and blue of each cell of a frame, row after row.

export const THUMBNAIL = { width: 16, height: 9 };
const { width, height } = THUMBNAIL;

/** No frame that is drawn correctly is farther than this from its reference, in levels. */
const MAX_DISTANCE = 12;
/** Renderers differ by less than this. A fault that would change a thumbnail by less cannot be seen in it. */
const NOISE = 1.5;

type Thumbnail = readonly number[];

/** The thumbnail of RGBA pixels whose sides are multiples of the thumbnail's. */
export function thumbnailOf(image: { width: number; height: number; data: ArrayLike<number> }): number[] {
  const side = image.width / width;
  const sums = Array.from({ length: 3 * width * height }, () => 0);
  for (let pixel = 0; pixel < image.width * image.height; pixel++) {
    const [x, y] = [Math.floor((pixel % image.width) / side), Math.floor(pixel / image.width / side)];
    for (let channel = 0; channel < 3; channel++)
      sums[3 * (y * width + x) + channel] += image.data[4 * pixel + channel];
  }
  return sums.map((sum) => Math.round(sum / side ** 2));
}

type Level = (x: number, y: number, channel: number) => number;

/** What each fault of a driver makes of a picture's levels. */
const FAULTS: readonly [name: string, spoil: (level: Level) => Level][] = [
  ["upside down", (level) => (x, y, channel) => level(x, height - 1 - y, channel)],
  ["mirrored", (level) => (x, y, channel) => level(width - 1 - x, y, channel)],
  ["wrongly colored", (level) => (x, y, channel) => level(x, y, 2 - channel)],
  ["without color", (level) => (x, y) => (level(x, y, 0) + level(x, y, 1) + level(x, y, 2)) / 3],
  ["too dark", (level) => (x, y, channel) => 255 * (level(x, y, channel) / 255) ** 2.2],
];

/** The mean difference between two thumbnails, in levels. */
export const distance = (a: Thumbnail, b: Thumbnail): number =>
  a.reduce((sum, level, i) => sum + Math.abs(level - b[i]), 0) / a.length;

/** How a frame's thumbnail differs from its reference, in words that follow "is"; nothing if it is right. */
export function findFault(drawn: Thumbnail, reference: Thumbnail): string | undefined {
  if (drawn.every((level, i) => Math.abs(level - drawn[i % 3]) <= 1)) return "blank";
  const level: Level = (x, y, channel) => reference[3 * (y * width + x) + channel];
  const off = distance(drawn, reference);
  let [nearest, fault] = [
    Math.min(off, MAX_DISTANCE),
    off > MAX_DISTANCE ? "unlike its reference" : undefined,
  ];
  for (const [name, spoil] of FAULTS) {
    const spoiled = reference.map((_, i) =>
      spoil(level)(Math.floor(i / 3) % width, Math.floor(i / 3 / width), i % 3),
    );
    const gap = distance(drawn, spoiled);
    if (gap < nearest && distance(spoiled, reference) > NOISE) [nearest, fault] = [gap, name];
  }
  return fault;
}
