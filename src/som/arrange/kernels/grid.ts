// How a grid being arranged lies in memory.
//
// Values are 16-bit integers in planes of four dimensions, so a vector holds two cells of one plane. One line of the
// grid is all its planes, one after another. A plane ends in spare cells, which a loop may read and write back.

/** The bytes of one cell in one plane. */
export const CELL: usize = 8;

// A tag is the number of the row in a cell, with these flags. A cell that must stay empty has both.
export const EMPTY = 1 << 31;
export const LOCKED = 1 << 30;
/** In place of a target's value where it has none. */
export const NO_TARGET: i16 = -32768;

export let width = 0;
export let height = 0;
export let dimensions = 0;
export let planes = 0;
export let wrap = false;
/** Whether any cell is empty or locked. */
export let irregular = false;
export let planeBytes: usize = 0;
export let lineBytes: usize = 0;
/** The bytes of one line of 32-bit numbers, one a cell. */
export let wordLineBytes: usize = 0;

/** In planes: the row in each cell, what that row should resemble, and the caller's targets (0 without any). */
export let keys: usize = 0;
export let goals: usize = 0;
export let targets: usize = 0;
/** A word a cell: its tag, and half the squared length of its goal. */
export let tags: usize = 0;
export let lengths: usize = 0;
/** For blur.ts: a line of sums for each plane and one for the weights, and two lines of scratch. */
export let sums: usize = 0;
export let padded: usize = 0;
export let shares: usize = 0;
/** For transfer.ts: the middle of each dimension's range. */
export let middles: usize = 0;

let top: usize = 0;

function take(bytes: usize): usize {
  const at = top;
  top += (bytes + 63) & ~63;
  return at;
}

/** Places the arrays from `start` on, and returns the address at which they end. */
export function layOut(
  start: usize, across: i32, down: i32, columns: i32, wrapped: bool, anyIrregular: bool, anyTargets: bool,
): usize {
  top = (start + 63) & ~63;
  width = across;
  height = down;
  dimensions = columns;
  planes = (columns + 3) >> 2;
  wrap = wrapped;
  irregular = anyIrregular;
  planeBytes = CELL * ((width + 5) & ~1);
  lineBytes = planeBytes * planes;
  wordLineBytes = planeBytes >> 1;
  keys = take(lineBytes * height);
  goals = take(lineBytes * height);
  targets = anyTargets ? take(lineBytes * height) : 0;
  tags = take(wordLineBytes * height);
  lengths = take(irregular ? wordLineBytes * height : 0);
  sums = take(2 * (lineBytes + planeBytes));
  padded = take(16 * (3 * width + 4));
  shares = take(2 * planeBytes);
  middles = take(16 * planes);
  return top;
}
