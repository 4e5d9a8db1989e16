// All that a sketch may import. It loads without a DOM.

export { gradient, mixColors, toHex, toLab, toRgb, writeLab } from "./math/color.ts";
export type { Color, Gradient, Lab } from "./math/color.ts";
export { atan2, cbrt, cos, exp, log, pow, sin } from "./math/portable.ts";
export { Random } from "./math/random.ts";
export { clamp, lerp, logLerp, smoothstep, TAU } from "./math/scalar.ts";

export * from "./som/index.ts";

export { classicValley } from "./sources/fractal/classic.ts";
export { alphasAt, colorsAt, cornerAlpha, groundFor, meanColor } from "./sources/lookup.ts";
export { PATCH_GLSL, readPatch } from "./sources/patches.ts";
export type { Bounds, Features, Source } from "./sources/source.ts";
export { count } from "./sources/table/cells.ts";
export { readRow } from "./sources/table/one-row.ts";
export { readTable } from "./sources/table/read.ts";
export { measureColumns, scaleRows, unscale } from "./sources/table/scaling.ts";
export type { Table } from "./sources/table/table.ts";
export { createTerrain, groundAt, terrainOf } from "./sources/terrain.ts";
export type { Terrain } from "./sources/terrain.ts";

export { anneal, coldParam, startAnnealing } from "./engine/annealing.ts";
export { TICK_RATE } from "./engine/clock.ts";
export { finenessParam, withFineForm } from "./engine/fine.ts";
export { weightsOf, winnersOf } from "./engine/map-grids.ts";
export type { Dots, Field, Grid, LatticeMarks, Lines, Mesh, Painter, Path } from "./engine/painter.ts";
export { param } from "./engine/param.ts";
export type { Value, Values, ValuesOf } from "./engine/param.ts";
export { defineSketch } from "./engine/sketch.ts";
export type { DrawContext, Point, Sketch, Sketches, StepContext } from "./engine/sketch.ts";
export { encodeTableMap, labelNodes, radiusRange, rateRange } from "./engine/table-map.ts";
export * from "./engine/table-views.ts";
export type { View } from "./engine/view.ts";

export { project } from "./geometry/camera.ts";
export type { Orbit, Projection } from "./geometry/camera.ts";
export { cellAt, cellCenter, fitCells } from "./geometry/cells.ts";
export type { Cells } from "./geometry/cells.ts";
export { hem, lie } from "./geometry/cloth.ts";
export { createDye, soak, tint } from "./geometry/dye.ts";
export type { Dye } from "./geometry/dye.ts";
export { fanPanes } from "./geometry/fans.ts";
export type { Fans } from "./geometry/fans.ts";
export { heapUp } from "./geometry/heaps.ts";
export {
  cellTriangles,
  columnPaths,
  columns,
  follow,
  gridWeights,
  latticeFor,
  rowPaths,
} from "./geometry/lattice.ts";
export type { Lattice } from "./geometry/lattice.ts";
export { stir, tack, tighten } from "./geometry/net.ts";
export { Outline } from "./geometry/outline.ts";
export { cutPanes } from "./geometry/panes.ts";
export type { Panes } from "./geometry/panes.ts";
export { refit } from "./geometry/refit.ts";
export { evenOut, slopes } from "./geometry/relief.ts";
export { circleWeights, growRing, ringPath, ringStrides, smoothRing, traceRing } from "./geometry/ring.ts";
export { lightSheet } from "./geometry/sheet-light.ts";
export type { Lighting } from "./geometry/sheet-light.ts";
export { cellsFor, growSheet, trainSheet } from "./geometry/sheets.ts";

export { Board, FACES, SLIDE, THEMES } from "./render/board.ts";
export { tileField } from "./render/tiles.ts";
export { drawWidgets, pressWidgets, within } from "./render/widgets.ts";
export type { Widget } from "./render/widgets.ts";
