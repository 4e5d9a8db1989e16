// Places a map's arrays and links its tree of groups.

import { MOVE } from "./backlog";
import { fillEntropies } from "./entropy";
import { WIDE } from "./estimates";
import { AHEAD, CHILDREN, fill, Group, groupBytes, Metric, Net, PLANE } from "./net";
import { TERM } from "./query";
import { roundedBytes, roundedOf } from "./rounding";
import { RUN } from "./runs";
import { BELLS } from "./slide";
import { openTables } from "./window";

let top: usize = 0;

function take(bytes: usize): usize {
  const at = top;
  top += (bytes + PLANE - 1) & ~(PLANE - 1);
  return at;
}

function takeTable(net: Net): usize {
  return take(2 * net.tableBytes) + net.tableBytes / 2;
}

function cells(count: i32, shift: i32): i32 {
  return ((count - 1) >> shift) + 1;
}

/** log2 of how many of a group's 16 children lie side by side: as square as the level allows. */
function groupShift(across: i32, down: i32): i32 {
  return down == 1 ? 4 : down == 2 ? 3 : across == 1 ? 0 : across == 2 ? 1 : 2;
}

/** Writes a map's header at `net` and returns the address at which its arrays will end. */
export function layOut(
  net: Net,
  width: i32,
  height: i32,
  dimensions: i32,
  hex: bool,
  wrap: bool,
  metric: i32,
  neighborhood: i32,
  bruteForce: bool,
): usize {
  top = changetype<usize>(net);
  memory.fill(take(offsetof<Net>()), 0, offsetof<Net>());
  // A square column is the same lattice as a row, and only a row fills its tiles.
  const column = width == 1 && !hex;
  net.width = column ? height : width;
  net.height = column ? 1 : height;
  net.dimensions = dimensions;
  net.hex = hex;
  net.wrap = wrap;
  net.metric = metric;
  net.neighborhood = neighborhood;
  net.bruteForce = bruteForce;
  net.shiftY = min(net.height - 1, 2);
  net.shiftX = 5 - net.shiftY;
  net.tilesX = cells(net.width, net.shiftX);
  net.tilesY = cells(net.height, net.shiftY);
  const tiles = net.tilesX * net.tilesY;
  net.tiles = tiles;
  net.keyCount = dimensions + i32(metric == Metric.Cosine);

  net.firstNodes = take(4 * tiles);
  net.slots = take(4 * tiles);
  net.scales = take(4 * net.keyCount);
  net.bells = take(BELLS * ((net.tilesX + net.tilesY) / 4 + 2));
  net.slacks = take(4 * dimensions);
  net.runs = take(RUN * 2 * net.tilesY);
  net.terms = take(TERM * net.keyCount);
  // Each table runs a lattice and a tile to either side of its middle, and its squares follow it.
  net.tableBytes = 8 * ((max(net.width, net.height) + 43) & ~3);
  net.columns = takeTable(net);
  if (hex) net.halfColumns = takeTable(net);
  // Rows can read the columns' table where that holds the same values and runs at least as far.
  const alike = !hex && (wrap ? net.width == net.height : net.width >= net.height);
  net.rows = alike || net.height == 1 ? net.columns : takeTable(net);
  net.entropies = take(metric == Metric.Informational ? 8 * (dimensions + 1) : 0);
  net.binned = take(metric == Metric.Informational ? 4 * (dimensions + 1) : 0);
  if (metric == Metric.Euclidean && dimensions >= WIDE) {
    net.estimates = take(PLANE * (AHEAD + 1) * tiles);
    net.nearest = take(16 * tiles);
    net.roundedRows = take(roundedBytes(net) * AHEAD + 16);
    net.roundedTiles = take(roundedOf(net, tiles));
    net.rounded = take(tiles);
    net.backlog = take(MOVE * AHEAD * tiles);
    net.waiting = take(4 * tiles);
  }
  if (metric == Metric.Cosine) net.staleKeys = take(tiles);
  net.mobility = take(PLANE * tiles);
  net.wins = take(PLANE * tiles);
  net.weights = take(PLANE * tiles * dimensions);
  net.keys = metric == Metric.Cosine ? take(PLANE * tiles * net.keyCount) : net.weights;

  net.groups = top;
  net.groupWidth = 1 << groupShift(net.tilesX, net.tilesY);
  let across = net.tilesX;
  let down = net.tilesY;
  do {
    const shift = groupShift(across, down);
    across = cells(across, shift);
    down = cells(down, 4 - shift);
    net.root = take(groupBytes(net) * across * down);
    net.depth++;
  } while (across * down > 1);
  return top;
}

/** Initializes the arrays that `layOut` placed, once memory reaches that far. */
export function initialize(net: Net): void {
  fill(net.scales, net.bells - net.scales, 1);
  fill(net.mobility, net.weights - net.mobility, 1);
  fill(net.weights, net.groups - net.weights, NaN);
  openTables(net);
  if (net.waiting) memory.fill(net.waiting, 0, 4 * net.tiles);
  if (net.metric == Metric.Informational) fillEntropies(net);

  const bytes = groupBytes(net);
  for (let group = net.groups; group <= net.root; group += bytes) {
    memory.fill(group, 0, PLANE);
    for (let box = group + PLANE; box < group + bytes; box += PLANE) {
      fill(box, 64, Infinity);
      fill(box + 64, 64, -Infinity);
    }
  }

  // The root has no box of its own. Marking it stale keeps it out of the queue.
  changetype<Group>(net.root).stale = true;

  let across = net.tilesX;
  let down = net.tilesY;
  let children: usize = 0;
  let parents = net.groups;
  for (let level = 0; level < net.depth; level++) {
    const shift = groupShift(across, down);
    for (let i = 0; i < across * down; i++) {
      const x = i % across;
      const y = i / across;
      const parent = parents + bytes * ((y >> (4 - shift)) * cells(across, shift) + (x >> shift));
      const lane = ((y << shift) & 15) + (x & ((1 << shift) - 1));
      store<usize>(parent + 4 * lane, level ? children + bytes * i : i, CHILDREN);
      if (level) {
        changetype<Group>(children + bytes * i).slot = parent + lane;
      } else {
        store<usize>(net.slots + 4 * i, parent + lane);
        store<i32>(net.firstNodes + 4 * i, (y << net.shiftY) * net.width + (x << net.shiftX));
      }
    }
    across = cells(across, shift);
    down = cells(down, 4 - shift);
    children = parents;
    parents += bytes * across * down;
  }
}
