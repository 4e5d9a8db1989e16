import { type Bounds, logLerp, type Random, readPatch, smoothstep, type Som, type Source } from "somscape";

/** A letter is the 16 terms of a patch's form. */
export const TERMS = 16;
/** Sizes of type, each half the last. */
export const SIZES = 3;
/** A sort, one piece of type, is its letter, its color and how far it has opened, and its contrast. */
export const SORT = 24;
export const [COLOR, OPEN, CONTRAST] = [16, 19, 20];

interface TypeSetting {
  readonly across: number;
  readonly curl: number;
}

/** How many sorts there are: all sizes, each on a square grid, one after another. */
export const countSorts = (across: number): number => 21 * across * across;

export const blankSorts = (across: number): Float32Array => new Float32Array(SORT * countSorts(across));

/** The page: as many whole large sorts as come nearest to the bounds. */
export function pageOf({ width, height }: Bounds, across: number): Bounds {
  const [wide, high] = [width, height].map((side) => Math.max(1, Math.round(side * across)) / across);
  return { left: (1 - wide) / 2, top: (1 - high) / 2, width: wide, height: high };
}

/** A sort's corner on the page, its side, its size from 0 for the largest, and the larger sort that it lies in, if any. */
export function locate(sort: number, across: number) {
  let [first, columns] = [0, across];
  for (; sort >= first + columns * columns; columns *= 2) first += columns * columns;
  const column = (sort - first) % columns;
  const row = Math.floor((sort - first) / columns);
  const parent =
    first === 0 ? -1 : first - (columns * columns) / 4 + ((row >> 1) * columns) / 2 + (column >> 1);
  return { x: column / columns, y: row / columns, side: 1 / columns, size: (columns / across) >> 1, parent };
}

const layouts = new Map<number, ReturnType<typeof locate>[]>();

/** What `locate` says of every sort. */
export function layOut(across: number) {
  if (!layouts.has(across))
    layouts.set(
      across,
      Array.from({ length: countSorts(across) }, (_, sort) => locate(sort, across)),
    );
  return layouts.get(across)!;
}

/** Brings a letter to a deviation of 1, so that its form counts and not its contrast. */
function embolden(letter: Float32Array): void {
  let squares = 1e-9;
  for (let k = 1; k < TERMS; k++) squares += letter[k] * letter[k];
  for (let k = 1; k < TERMS; k++) letter[k] /= Math.sqrt(squares);
}

/** Reads a patch as a letter, with its bends raised by `curl` and its finest terms, which are mostly grain, lowered. */
function readLetter(source: Source, x: number, y: number, side: number, curl: number) {
  const patch = readPatch(source, x, y, side);
  // Where the picture is blank, a faint slope from its middle still gives the letters a direction.
  patch.form[1] += 0.012 * (x + side / 2 - 0.5);
  patch.form[4] += 0.012 * (y + side / 2 - 0.5);
  for (let k = 1; k < TERMS; k++) {
    const [i, j] = [k & 3, k >> 2];
    patch.form[k] *= (1 + curl * (i + j - 1)) * (i === 3 || j === 3 ? 0.15 : 1);
  }
  embolden(patch.form);
  return patch;
}

/** Scraps of the picture, of all the sizes of type, as rows for the map to learn. */
export function scraps(
  source: Source,
  random: Random,
  count: number,
  { across, curl }: TypeSetting,
): Float32Array {
  const centers = source.samples(random, count, { position: 1 });
  const rows = new Float32Array(count * TERMS);
  for (let i = 0; i < count; i++) {
    const side = logLerp(1, 0.25, random.next()) / across;
    const { form } = readLetter(source, centers[2 * i] - side / 2, centers[2 * i + 1] - side / 2, side, curl);
    rows.set(form, i * TERMS);
  }
  return rows;
}

/** The map's letters, each at full strength. */
export function lettersOf(som: Som): Float32Array {
  const letters = som.weights();
  for (let at = 0; at < letters.length; at += TERMS) embolden(letters.subarray(at, at + TERMS));
  return letters;
}

/**
 * Sets every `stride`th sort, from the `first`, in the letter that is the BMU of the picture under it.
 * A sort opens if its parent has more contrast than is `plain` for its size. `nodes` is told each one's BMU.
 */
export function typeset(
  sorts: Float32Array,
  som: Som,
  source: Source,
  { across, curl, plain, print }: TypeSetting & { plain: number; print: string },
  first: number,
  stride: number,
  nodes?: Uint8Array,
): void {
  const page = pageOf(source.bounds, across);
  const letters = lettersOf(som);
  for (let sort = first; sort < sorts.length / SORT; sort += stride) {
    const { x, y, side, parent } = locate(sort, across);
    if (x + side / 2 > page.width || y + side / 2 > page.height) continue;
    const busy = parent < 0 ? Infinity : sorts[SORT * parent + OPEN] * sorts[SORT * parent + CONTRAST];
    // Script is finest in the middle, where a large letter would deface the subject.
    const [u, v] = [(2 * x + side) / page.width - 1, (2 * y + side) / page.height - 0.9];
    const focus = print === "script" ? logLerp(0.03, 1.5, smoothstep(0.15, 0.75, u * u + v * v)) : 1;
    const open = busy * side * Math.sqrt(8 * side * across) >= focus * plain ? 1 : 0;
    // Script has more sorts than there is time to read, and has no use for those that are closed.
    if (print === "script" && !open && sorts[SORT * sort + CONTRAST + 3] > 0) {
      sorts[SORT * sort + OPEN] = 0;
      continue;
    }
    const { form, color, contrast, cover } = readLetter(source, page.left + x, page.top + y, side, curl);
    const node = som.bmu(form);
    if (nodes) nodes[sort] = node;
    sorts.set(letters.subarray(node * TERMS, (node + 1) * TERMS), SORT * sort);
    sorts.set([...color, open, ...contrast, smoothstep(0.2, 0.5, cover)], SORT * sort + COLOR);
  }
}

/** Letters as sorts of middle gray, for the key. */
export function plainSorts(letters: Float32Array, opacity: number): Float32Array {
  const sorts = new Float32Array((SORT * letters.length) / TERMS);
  for (let from = 0, at = 0; from < letters.length; from += TERMS, at += SORT) {
    sorts.set(letters.subarray(from, from + TERMS), at);
    sorts.set([0.54, 0, 0, 1, 0, 0, 0, opacity], at + COLOR);
  }
  return sorts;
}
