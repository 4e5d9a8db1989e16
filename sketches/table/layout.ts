// Where things go: side by side on a wide page, and one under another on an upright one.

import { type Bounds, isUpright } from "somscape";

export const WIDE = {
  upright: false,
  title: { x: 70, y: 108, size: 66, room: 770 },
  factsY: 150,
  tabs: { left: 878, top: 62, width: 124, height: 46 },
  map: { left: 70, top: 190, width: 880, height: 600 },
  keyY: 846,
  /** The part that describes a node: its edges, its title's baseline and size, and its bars. */
  inspector: { left: 1040, right: 1530, y: 220, size: 38 },
  bars: { left: 1232, top: 248, width: 180, height: 372 },
  trainingY: 734,
  /** The most columns that are shown at once, and the smallest text that is written on a tile. */
  columns: 16,
  smallest: 10,
};

export type TableLayout = typeof WIDE;

const UPRIGHT: TableLayout = {
  upright: true,
  title: { x: 24, y: 58, size: 44, room: 512 },
  factsY: 88,
  tabs: { left: 24, top: 154, width: 96, height: 46 },
  map: { left: 24, top: 212, width: 512, height: 330 },
  keyY: 572,
  inspector: { left: 24, right: 536, y: 652, size: 30 },
  bars: { left: 250, top: 662, width: 180, height: 168 },
  trainingY: 918,
  columns: 6,
  smallest: 15,
};

export const layoutOf = (stage: Bounds): TableLayout => (isUpright(stage) ? UPRIGHT : WIDE);
