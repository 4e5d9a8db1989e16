// Where the rows of an arrangement start.

import type { Random } from "../../math/random.ts";
import { checkWhole } from "../check.ts";
import { shuffle } from "../plan.ts";
import type { ArrangeOptions, Arrangement } from "./options.ts";

/** In place of the node of a row that has none yet. */
const UNPLACED = 0xffff_ffff;

/** The `count` nodes nearest the middle of the grid, out of those not taken. */
function middleNodes({ width, height }: ArrangeOptions, taken: Uint8Array, count: number): Uint32Array {
  let free = new Uint32Array(taken.length);
  let freeCount = 0;
  for (let node = 0; node < taken.length; node++) if (!taken[node]) free[freeCount++] = node;
  free = free.subarray(0, freeCount);
  if (count === freeCount) return free;
  const distances = new Float32Array(taken.length).map((_, node) => {
    const x = (2 * (node % width) + 1 - width) / width;
    const y = (2 * Math.floor(node / width) + 1 - height) / height;
    return x * x + y * y;
  });
  return free.sort((a, b) => distances[a] - distances[b] || a - b).subarray(0, count);
}

/** Puts each row on its pin, or else on its node in `from`, or else at random on the free nodes nearest the middle. */
export function placeRows(
  count: number,
  options: ArrangeOptions,
  random: Random,
): Pick<Arrangement, "nodes" | "locked"> {
  const { width, height, mask, pins = [], from = [] } = options;
  const size = width * height;
  if (mask !== undefined && mask?.length !== size)
    throw new RangeError(`mask needs one entry for each of the ${size} nodes, not ${mask?.length}.`);
  const locked: number[] = [];
  for (let node = 0; mask && node < size; node++) if (!mask[node]) locked.push(node);
  const open = size - locked.length;
  if (count > open) throw new RangeError(`${count} rows do not fit on ${open} nodes. Use a larger grid.`);
  if (!(from?.length <= count)) throw new RangeError(`from must list the nodes of at most ${count} rows.`);
  if (!(Symbol.iterator in Object(pins)) || [...pins].some((pin) => pin?.length !== 2))
    throw new TypeError("pins must be a list of [row, node] pairs, or a Map from rows to nodes.");

  const nodes = new Uint32Array(count).fill(UNPLACED);
  const taken = new Uint8Array(size);
  let left = count;
  const put = (row: number, node: number): boolean => {
    if (taken[node] || nodes[row] !== UNPLACED) return false;
    nodes[row] = node;
    taken[node] = 1;
    left--;
    return true;
  };
  for (const node of locked) taken[node] = 1;
  for (const [row, node] of pins) {
    if (!put(checkWhole("A pinned row", row, 0, count - 1), checkWhole("A pin's node", node, 0, size - 1)))
      throw new RangeError(
        `Row ${row} cannot be pinned to node ${node}: another pin or the mask rules it out.`,
      );
    locked.push(node);
  }
  for (let row = 0; row < from.length; row++) put(row, checkWhole("A node in from", from[row], 0, size - 1));

  const free = middleNodes(options, taken, left);
  shuffle(free, left, random);
  for (let row = 0, next = 0; row < count; row++) if (nodes[row] === UNPLACED) nodes[row] = free[next++];
  return { nodes, locked: Uint32Array.from(locked) };
}
