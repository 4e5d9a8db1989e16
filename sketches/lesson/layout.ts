// Where things go: side by side on a wide page, and one under another on an upright one.
// The state keeps its points on the wide page, so they are moved as they are drawn.

import { type Bounds, isUpright } from "somscape";

export const WIDE = {
  upright: false,
  /** The words and the tools. */
  column: { left: 70, width: 490 },
  tabsTop: 62,
  title: { y: 156, size: 66 },
  wordSize: 25,
  toolsBottom: 752,
  pagerTop: 800,
  /** The grid or the puzzle, the cloud, and the baseline of their caption. */
  arena: { left: 850, top: 90, width: 680, height: 690 },
  field: { left: 630, top: 70, width: 900, height: 720 },
  captionY: 832,
  /** The cards beside the grid. Each has a title, a swatch of some height, and figures a `step` apart. */
  cards: { left: 630, width: 160 },
  input: { top: 90, swatch: 154, step: 36 },
  node: { top: 436, swatch: 110, step: 30 },
};

export type LessonLayout = typeof WIDE;

const UPRIGHT: LessonLayout = {
  upright: true,
  column: { left: 24, width: 512 },
  tabsTop: 20,
  title: { y: 78, size: 40 },
  wordSize: 22,
  toolsBottom: 888,
  pagerTop: 906,
  arena: { left: 24, top: 256, width: 344, height: 384 },
  field: { left: 35, top: 256, width: 490, height: 392 },
  captionY: 680,
  cards: { left: 384, width: 152 },
  input: { top: 252, swatch: 22, step: 32 },
  node: { top: 426, swatch: 22, step: 24 },
};

export const layoutOf = (stage: Bounds): LessonLayout => (isUpright(stage) ? UPRIGHT : WIDE);
