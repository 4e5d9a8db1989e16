import { addToArrangement, stepArrangement } from "somscape";
import { ANGLE, LIFT, planRoom, POSE, X, Y } from "./flights.ts";
import { cellsFor, stageOf } from "./grid.ts";
import { type WallContext, hang, rowsOf, startSorting, type Wall } from "./wall.ts";
import { withGuests } from "./works.ts";

/**
 * Takes in new guests, and drops those that have gone. Each flies in from below to a place beside its like, and the
 * works from there to the nearest free cell move along. If the grid changes shape, or one has gone, all sort again.
 */
export function changeGuests(wall: Wall, context: WallContext): void {
  const { works: before, cells: old, poses, nodes } = wall;
  const { works, origins } = withGuests(before, context);
  wall.works = works;
  const kept = origins.filter((origin) => origin >= 0).length;
  if (kept === before.count && kept === works.count) return;

  const cells = (wall.cells = cellsFor(works.count, stageOf(String(context.params.shape))));
  wall.poses = new Float32Array(POSE * works.count);
  origins.forEach((origin, work) => {
    const at = POSE * work;
    if (origin >= 0) return wall.poses.set(poses.subarray(POSE * origin, POSE * (origin + 1)), at);
    wall.poses[at + X] = context.random.range(0.2, 0.8);
    wall.poses[at + Y] = 1.2;
    wall.poses[at + ANGLE] = context.random.range(-0.9, 0.9);
    wall.poses[at + LIFT] = 1;
  });

  const isSameGrid = cells.width === old.width && cells.height === old.height;
  const hasRoom = isSameGrid && !wall.sorting && kept === before.count && kept === nodes.length;
  const { rows, targets } = rowsOf(wall, context);
  const arrangement = hasRoom
    ? startSorting(wall, context, { rows: rows.slice(0, kept), targets, from: nodes })
    : startSorting(wall, context, { rows, targets });
  if (hasRoom) for (const row of rows.slice(kept)) addToArrangement(arrangement, row);
  else stepArrangement(arrangement, arrangement.steps);
  hang(wall, arrangement, context);
  if (hasRoom) planRoom(wall.flights);
  if (kept === works.count) return;
  wall.newcomer = works.count - 1;
  wall.flights.times.set([0, 0.95], 2 * wall.newcomer);
}
