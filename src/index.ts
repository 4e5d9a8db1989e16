// All that a sketch may import. It loads without a DOM.

export { gradient, mixColors, toHex, toLab, toRgb, writeLab } from "./math/color.ts";
export type { Color, Gradient, Lab } from "./math/color.ts";
export { atan2, cbrt, cos, exp, log, pow, sin } from "./math/portable.ts";
export { Random } from "./math/random.ts";
export { clamp, lerp, logLerp, smoothstep, TAU } from "./math/scalar.ts";
export * from "./som/index.ts";
export { classicValley } from "./sources/fractal/classic.ts";

export { alphasAt, colorsAt, cornerAlpha } from "./sources/lookup.ts";
export type { Bounds, Features, Source } from "./sources/source.ts";

export { anneal, coldParam, startAnnealing } from "./engine/annealing.ts";
export { TICK_RATE } from "./engine/clock.ts";
export { finenessParam, withFineForm } from "./engine/fine.ts";
export { weightsOf, winnersOf } from "./engine/map-grids.ts";
export type { Dots, Field, Grid, LatticeMarks, Lines, Mesh, Painter, Path } from "./engine/painter.ts";
export { param } from "./engine/param.ts";
export type { Value, Values, ValuesOf } from "./engine/param.ts";
export { defineSketch } from "./engine/sketch.ts";
export type { DrawContext, Point, Sketch, Sketches, StepContext } from "./engine/sketch.ts";
export type { View } from "./engine/view.ts";

export {
  cellTriangles,
  columnPaths,
  columns,
  follow,
  gridWeights,
  latticeFor,
  rowPaths,
} from "./render/lattice.ts";
export type { Lattice } from "./render/lattice.ts";
export { cellsFor, growSheet, trainSheet } from "./render/sheets.ts";
export { hem, lie } from "./render/cloth.ts";
export { createTerrain, groundAt, terrainOf } from "./sources/terrain.ts";
export type { Terrain } from "./sources/terrain.ts";

export { cellAt, cellCenter, fitCells } from "./engine/cells.ts";
export type { Cells } from "./engine/cells.ts";
export { Board, FACES, SLIDE, THEMES } from "./render/board.ts";
export { tileField } from "./render/tiles.ts";
export { drawWidgets, pressWidgets, within } from "./render/widgets.ts";
export type { Widget } from "./render/widgets.ts";

export { encodeTableMap, labelNodes, radiusRange, rateRange } from "./engine/table-map.ts";
export * from "./engine/table-views.ts";
export { count } from "./sources/table/cells.ts";
export { readRow } from "./sources/table/one-row.ts";
export { readTable } from "./sources/table/read.ts";
export { measureColumns, scaleRows, unscale } from "./sources/table/scaling.ts";
export type { Table } from "./sources/table/table.ts";

export { createDye, soak, tint } from "./render/dye.ts";
export type { Dye } from "./render/dye.ts";
export { stir, tack, tighten } from "./render/net.ts";
export { circleWeights, growRing, ringPath, ringStrides, smoothRing, traceRing } from "./render/ring.ts";
export { project } from "./render/camera.ts";
export type { Orbit, Projection } from "./render/camera.ts";
export { refit } from "./render/refit.ts";
export { Outline } from "./render/outline.ts";
export { fanPanes } from "./render/fans.ts";
export type { Fans } from "./render/fans.ts";
export { cutPanes } from "./render/panes.ts";
export type { Panes } from "./render/panes.ts";
export { lightSheet } from "./render/sheet-light.ts";
export type { Lighting } from "./render/sheet-light.ts";
export { evenOut, slopes } from "./render/relief.ts";
export { heapUp } from "./render/heaps.ts";
export { PATCH_GLSL, readPatch } from "./sources/patches.ts";
