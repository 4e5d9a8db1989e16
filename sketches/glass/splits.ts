// A block of the lattice is one pane until it splits in two, and its halves split in turn: a k-d tree.

import { clamp, columns, type Lattice, lerp, logLerp, pow, scratch, smoothstep } from "somscape";

/** Every block of a lattice, each before its halves. A block's first half is the next block. */
interface Tree extends Lattice {
  /** Each block's second half, or 0 for a block of one node. */
  readonly second: Uint32Array;
  /** Its first node, and how many it has. */
  readonly node: Uint32Array;
  readonly count: Uint32Array;
}

let cached: Tree | undefined;

function treeOf({ width, height }: Lattice): Tree {
  if (cached?.width === width && cached.height === height) return cached;
  const [second, node, count] = [0, 1, 2].map(() => new Uint32Array(2 * width * height - 1));
  let next = 0;
  const divide = (x: number, y: number, across: number, down: number): void => {
    const block = next++;
    node[block] = y * width + x;
    count[block] = across * down;
    if (count[block] === 1) return;
    // Cuts are a little off center, so that panes do not line up.
    const cut = (length: number): number =>
      clamp(Math.round(length * (0.36 + 0.28 * ((block * 0.618) % 1))), 1, length - 1);
    const [left, top] = across >= down ? [cut(across), 0] : [0, cut(down)];
    divide(x, y, left || across, top || down);
    second[block] = next;
    divide(x + left, y + top, across - left, down - top);
  };
  divide(0, 0, width, height);
  return (cached = { width, height, second, node, count });
}

/** The glass at each node, and how far each block has split, from 0 to 1. */
interface GlassState extends Record<"sites" | "colors" | "quirks" | "splits", Float32Array> {
  readonly som: Lattice;
}

/** Each pane's x and y, its OKLab color, its four chance numbers, and its side in nodes. */
export type Glass = Readonly<Record<"sites" | "colors" | "quirks" | "sides", Float32Array>>;

/** Each block's mean of some values, which have `each` numbers a node. */
function means({ second, node, count }: Tree, values: Float32Array, each: number): Float32Array {
  const all = scratch(each * second.length);
  for (let block = second.length - 1; block >= 0; block--) {
    const other = second[block];
    const share = count[other] / count[block];
    for (let k = 0, at = each * block; k < each; k++, at++)
      all[at] = other ? lerp(all[at + each], all[each * other + k], share) : values[each * node[block] + k];
  }
  return all;
}

/** Some forty panes, or one for each node if none merge. */
export const startSplits = (lattice: Lattice, merge: number): Float32Array =>
  Float32Array.from(treeOf(lattice).count, (count) =>
    Number(count > 1 && (merge === 0 || count > (lattice.width * lattice.height) / 40)),
  );

/** Moves each block by `speed` toward splitting if it is large or its colors differ, and slowly toward joining if not. */
export function split({ som, colors, splits }: GlassState, merge: number, heat: number, speed: number): void {
  const tree = treeOf(som);
  const { second, count } = tree;
  const mean = means(tree, colors, 3);
  // The more panes there are, the harder it is to split, so that a busy picture has large ones too.
  let panes = 1;
  for (let block = 0; block < splits.length; block++) panes += splits[block];
  const crowding = pow(
    panes /
      (count[0] *
        logLerp(1, 0.08, merge) *
        lerp(1, 0.4, smoothstep(-0.1, 0.5, heat) * Math.min(1, 3 * merge))),
    6,
  );
  const limit = merge * merge * logLerp(0.03, 0.12, heat) * (1 + crowding);
  // Hot colors hardly differ, so it is size that counts then.
  const bySize = lerp(150, 3500, smoothstep(0.1, 0.6, heat)) / (count[0] * count[0]);
  const errors = new Float32Array(second.length);
  for (let block = second.length - 1; block >= 0; block--) {
    const other = second[block];
    if (!other) continue;
    let gap = 0;
    for (let k = 0; k < 3; k++) {
      const step = mean[3 * block + 3 + k] - mean[3 * other + k];
      gap += (k ? 3 : 1) * step * step;
    }
    // Ward's formula for a block's squared error, from those of its halves.
    errors[block] =
      errors[block + 1] + errors[other] + (gap * count[block + 1] * count[other]) / count[block];
    // A block that has split stays so a little longer, so that none flickers.
    const apart =
      errors[block] + bySize * count[block] * count[block] >= limit * (splits[block] > 0.5 ? 0.7 : 1);
    splits[block] = clamp(splits[block] + (apart ? speed : -0.02));
  }
}

/** The numbers that `Glass` has for each pane. */
const ROW = 10;

/** Writes `count` of some values over those in a row, of which a share is `kept`. */
function blend(
  row: Float32Array,
  at: number,
  values: Float32Array,
  from: number,
  count: number,
  kept: number,
): void {
  for (let k = 0; k < count; k++) row[at + k] = lerp(values[from + k], row[at + k], kept);
}

/** The panes that there are now. Two halves start at their block's site and color, and part as it splits. */
export function gather({ som, sites, colors, quirks, splits }: GlassState): Glass {
  const tree = treeOf(som);
  const { second, node, count } = tree;
  const [places, tints] = [means(tree, sites, 2), means(tree, colors, 3)];
  const rows = scratch(ROW * (count[0] + 1));
  let end = 0;
  // A block's row is written at the end, over its parent's. `joined` is how much of the parent's it keeps.
  const visit = (block: number, joined: number): void => {
    blend(rows, end, places, 2 * block, 2, joined);
    blend(rows, end + 2, tints, 3 * block, 3, joined);
    blend(rows, end + 5, quirks, 4 * node[block], 4, joined);
    rows[end + 9] = lerp(Math.sqrt(count[block]), rows[end + 9], joined);
    if (!second[block] || splits[block] < 0.01) return void (end += ROW);
    const kept = smoothstep(1, 0, splits[block]);
    const row = kept > 0 && rows.slice(end, end + ROW);
    visit(block + 1, kept);
    if (row) rows.set(row, end);
    visit(second[block], kept);
  };
  visit(0, 0);
  const pick = (first: number, each: number): Float32Array =>
    columns(rows.subarray(0, end), ROW, first, each);
  return { sites: pick(0, 2), colors: pick(2, 3), quirks: pick(5, 4), sides: pick(9, 1) };
}
