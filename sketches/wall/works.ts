import {
  type Bounds,
  type Collection,
  collectionOf,
  type DrawContext,
  logLerp,
  MINIATURE,
  type Picture,
  type Random,
  rasterOf,
  thumbnailCrop,
  type Values,
  writeLab,
} from "somscape";

type WorksContext = Pick<DrawContext, "source" | "library"> & { readonly params: Values };
export type Stored = Collection["works"][number];
type WorkImage = Exclude<Picture["image"], Uint8Array>;

/** The source with which the other bundled pictures are cut up too. */
export const BUNDLED = "panda";
/** The numbers that describe a work: an OKLab color for each pixel of its miniature. */
export const LOOK = 3 * MINIATURE * MINIATURE;
export const WHOLE: Bounds = { left: 0, top: 0, width: 1, height: 1 };
const ASPECTS = [1, 4 / 3, 3 / 4, 3 / 2, 4 / 5];

/** What hangs on the wall: a folder's pictures, or details cut from single ones, and then the guests. */
export interface Works {
  /** Changes when other works are chosen. */
  readonly name: string;
  readonly count: number;
  /** Which of `imagesOf` each is part of, and which part: left, top, width and height. */
  readonly images: Uint8Array;
  readonly crops: Float32Array;
  readonly aspects: Float32Array;
  /** The id of the guests' picture or folder, and each one's name and place in that. */
  readonly guests: { readonly id: string; readonly names: readonly string[]; readonly places: Uint32Array };
}

export const folderOf = ({ params, library }: WorksContext): Collection | undefined =>
  collectionOf(library.get(String(params.source)));

const guestsOf = ({ params, library }: WorksContext) => library.get(String(params.guests));

/** Gives what is stored about a work, if it comes from a folder. */
export function storedWorks(
  { count, guests }: Works,
  context: WorksContext,
): (work: number) => Stored | undefined {
  const [folder, guestFolder] = [folderOf(context), collectionOf(guestsOf(context))];
  const first = count - guests.names.length;
  return (work) => (work < first ? folder?.works[work] : guestFolder?.works[guests.places[work - first]]);
}

const othersOf = ({ params }: WorksContext): string[] =>
  params.source === BUNDLED ? [params.second, params.third].map(String).filter((id) => id !== "none") : [];

function rastersOf(context: WorksContext): WorkImage[] {
  const others = othersOf(context).map((id) => rasterOf(context.library.get(id)!));
  return [context.source.layers[0].raster, ...others];
}

/** The images that works are parts of. The guests' comes last. */
export function imagesOf(context: WorksContext): Picture["image"][] {
  const [folder, guests] = [folderOf(context), guestsOf(context)];
  const own = folder ? [folder.atlas] : rastersOf(context);
  return guests ? [...own, collectionOf(guests)?.atlas ?? rasterOf(guests)] : own;
}

/** A source that is also the guests is shown only as those. */
const hasOnlyGuests = ({ params }: WorksContext): boolean => params.source === params.guests;

export function nameWorks(context: WorksContext): string {
  if (hasOnlyGuests(context)) return "guests";
  const { params, source } = context;
  const { width, height } = source.layers[0].raster;
  const chosen = [params.source, params["fractal.kind"], params["text.words"], ...othersOf(context)];
  return [...chosen, (width / height).toFixed(2), folderOf(context)?.works.length].join();
}

/** The part of its image that a work is. Give it an object to fill in, and it makes no garbage. */
export function readCrop({ crops }: Works, work: number, crop = { ...WHOLE }): Bounds {
  crop.left = crops[4 * work];
  crop.top = crops[4 * work + 1];
  crop.width = crops[4 * work + 2];
  crop.height = crops[4 * work + 3];
  return crop;
}

/** Reads a part of a raster as a miniature, into `looks` from index `at`. */
function readLook({ width, height, rgba }: WorkImage, crop: Bounds, looks: Float32Array, at: number): void {
  for (let point = 0; point < MINIATURE * MINIATURE; point++) {
    const x = crop.left + (crop.width * ((point % MINIATURE) + 0.5)) / MINIATURE;
    const y = crop.top + (crop.height * (Math.floor(point / MINIATURE) + 0.5)) / MINIATURE;
    const pixel = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
    const [red, green, blue] = [rgba[pixel], rgba[pixel + 1], rgba[pixel + 2]];
    writeLab(red, green, blue, looks, at + 3 * point);
  }
}

/** Reading thousands of looks takes several frames, so they are kept for as long as the works and images stay. */
const known = new WeakMap<Works, { images: Picture["image"][]; looks: Float32Array }>();

/** Every work's miniature, one after another. */
export function looksOf(works: Works, context: WorksContext): Float32Array {
  const [stored, images, kept] = [storedWorks(works, context), imagesOf(context), known.get(works)];
  if (kept?.images.every((image, i) => image === images[i])) return kept.looks;
  const looks = new Float32Array(LOOK * works.count);
  known.set(works, { images, looks });
  for (let work = 0; work < works.count; work++) {
    const rgba = stored(work)?.miniature;
    if (!rgba) readLook(images[works.images[work]] as WorkImage, readCrop(works, work), looks, LOOK * work);
    for (let i = 0; rgba && i < rgba.length / 4; i++)
      writeLab(rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2], looks, LOOK * work + 3 * i);
  }
  return looks;
}

/** A random part of a raster. Of a few tries it takes one that is not blank, and half the time the most colorful. */
function cutDetail({ width, height, rgba, heights }: WorkImage, aspect: number, random: Random): Bounds {
  const long = Math.min(width, height) * logLerp(0.11, 0.45, random.next() * Math.sqrt(random.next()));
  const [wide, high] = [(long * Math.min(aspect, 1)) / width, long / Math.max(aspect, 1) / height];
  const vivid = random.int(2);
  const tries = Array.from({ length: 4 }, () => {
    const [left, top] = [random.range(0, 1 - wide), random.range(0, 1 - high)];
    const pixels = [0.5, 0.2, 0.8].map(
      (share) =>
        Math.floor((top + share * high) * height) * width + Math.floor((left + share * wide) * width),
    );
    const isBlank = pixels.every((pixel) => Math.abs(heights[pixel] - heights[pixels[0]]) < 0.02);
    const levels = rgba.subarray(4 * pixels[0], 4 * pixels[0] + 3);
    const score = isBlank ? -1 : vivid * (Math.max(...levels) - Math.min(...levels));
    return { left, top, width: wide, height: high, score };
  });
  return tries.sort((a, b) => b.score - a.score)[0];
}

/** The pictures of the source's folder, or else this many details of the source, and the guests. */
export function gatherWorks(context: WorksContext, details: number, random: Random): Works {
  const [folder, rasters] = [folderOf(context), rastersOf(context)];
  const count = hasOnlyGuests(context) ? 0 : (folder?.works.length ?? details);
  const [images, crops, aspects] = [
    new Uint8Array(count),
    new Float32Array(4 * count),
    new Float32Array(count),
  ];
  for (let work = 0; work < count; work++) {
    images[work] = folder ? 0 : (work % (rasters.length + 1)) % rasters.length;
    aspects[work] = folder?.works[work].aspect ?? ASPECTS[random.int(ASPECTS.length)];
    const crop = folder
      ? thumbnailCrop(folder, work)
      : cutDetail(rasters[images[work]], aspects[work], random);
    crops.set([crop.left, crop.top, crop.width, crop.height], 4 * work);
  }
  const guests = { id: "none", names: [], places: new Uint32Array() };
  return withGuests({ name: nameWorks(context), count, images, crops, aspects, guests }, context).works;
}

/** A name for each guest, which it keeps while others come and go. */
function nameGuests(context: WorksContext): string[] {
  const media = guestsOf(context);
  const repeats = new Map<string, number>();
  return (collectionOf(media)?.works ?? (media ? [{ caption: media.id }] : [])).map(({ caption }) => {
    repeats.set(caption, (repeats.get(caption) ?? 0) + 1);
    return `${repeats.get(caption)} ${caption}`;
  });
}

/** Some works with the present guests in place of theirs, and each one's index before, or -1. New ones come last. */
export function withGuests(before: Works, context: WorksContext): { works: Works; origins: number[] } {
  const [media, image] = [guestsOf(context), imagesOf(context).length - 1];
  const [folder, present] = [collectionOf(media), nameGuests(context)];
  const first = before.count - before.guests.names.length;
  const placeOf = new Map(present.map((name, place) => [name, place]));
  const originOf = new Map(before.guests.names.map((name, i) => [name, first + i]));
  const names = [...new Set([...before.guests.names.filter((name) => placeOf.has(name)), ...present])];
  const places = Uint32Array.from(names, (name) => placeOf.get(name)!);
  const crops = [...places].flatMap((place) => {
    const { left, top, width, height } = folder ? thumbnailCrop(folder, place) : WHOLE;
    return [left, top, width, height];
  });
  const aspectOf = (place: number): number =>
    folder?.works[place].aspect ?? rasterOf(media!).width / rasterOf(media!).height;
  const works: Works = {
    name: before.name,
    count: first + names.length,
    images: Uint8Array.from([...before.images.subarray(0, first), ...names.map(() => image)]),
    crops: Float32Array.from([...before.crops.subarray(0, 4 * first), ...crops]),
    aspects: Float32Array.from([...before.aspects.subarray(0, first), ...[...places].map(aspectOf)]),
    guests: { id: String(context.params.guests), names, places },
  };
  return { works, origins: [...Array(first).keys(), ...names.map((name) => originOf.get(name) ?? -1)] };
}
