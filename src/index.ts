// All that a sketch may import. It loads without a DOM.

export { gradient, mixColors, toHex, toLab, toRgb, writeLab } from "./math/color.ts";
export type { Color, Gradient, Lab } from "./math/color.ts";
export { atan2, cbrt, cos, exp, log, pow, sin } from "./math/portable.ts";
export { Random } from "./math/random.ts";
export { clamp, lerp, logLerp, smoothstep, TAU, wave } from "./math/scalar.ts";
export { Vector } from "./math/vector.ts";
export type { SketchInput } from "./sketch/input.ts";

export * from "./som/index.ts";

export { collectionOf, MINIATURE, thumbnailCrop } from "./sources/collection.ts";
export type { Collection } from "./sources/collection.ts";
export { classicValley } from "./sources/fractal/classic.ts";
export { alphasAt, colorsAt, cornerAlpha, meanColor } from "./sources/lookup.ts";
export { PATCH_GLSL, readPatch } from "./sources/patches.ts";
export type { Bounds, Features, Source } from "./sources/source.ts";
export { count } from "./sources/table/cells.ts";
export { readRow } from "./sources/table/one-row.ts";
export { readTable } from "./sources/table/read.ts";
export { measureColumns, scaleRows, unscale } from "./sources/table/scaling.ts";
export type { Table, TableOptions } from "./sources/table/table.ts";
export { rasterOf } from "./sources/picture.ts";
export { createTerrain, groundAt, terrainOf } from "./sources/terrain.ts";
export type { Terrain } from "./sources/terrain.ts";

export { anneal, coldParam, startAnnealing } from "./sketch/heat/annealing.ts";
export { TICK_RATE } from "./sketch/clock.ts";
export { finenessParam, withFineForm } from "./sketch/fine.ts";
export { weightsOf, winnersOf } from "./sketch/map-grids.ts";
export type {
  CloseUp,
  Dots,
  Field,
  Grid,
  LatticeMarks,
  Lines,
  Mesh,
  Painter,
  Path,
  Picture,
} from "./sketch/painter.ts";
export { param } from "./sketch/params/param.ts";
export type { Value, Values, ValuesOf } from "./sketch/params/param.ts";
export { plainSketch } from "./sketch/plain/plain-sketch.ts";
export { defineSketch } from "./sketch/sketch.ts";
export type { DrawContext, Point, Sketch, Sketches, StepContext } from "./sketch/sketch.ts";
export { Question } from "./math/question.ts";
export { rowNodesCsv } from "./formats/row-nodes.ts";
export { encodeTableMap, labelNodes, radiusRange, rateRange } from "./formats/table-map.ts";
export * from "./toolkit/table-views.ts";
export type { View } from "./sketch/view.ts";

export { project } from "./toolkit/geometry/camera.ts";
export type { Orbit, Projection } from "./toolkit/geometry/camera.ts";
export { cellAt, cellCenter, fitCells } from "./toolkit/geometry/cells.ts";
export type { Cells } from "./toolkit/geometry/cells.ts";
export { hem, lie, pleat } from "./toolkit/geometry/cloth.ts";
export { createDye, soak, tint } from "./toolkit/geometry/dye.ts";
export type { Dye } from "./toolkit/geometry/dye.ts";
export { fanPanes } from "./toolkit/geometry/fans.ts";
export type { Fans } from "./toolkit/geometry/fans.ts";
export { heapUp } from "./toolkit/geometry/heaps.ts";
export { SINE_GLSL } from "./toolkit/glsl.ts";
export { scratch, withWeights } from "./toolkit/scratch.ts";
export { impactsIn, startImpacts, stepImpacts } from "./toolkit/impacts.ts";
export type { Impact, Impacts } from "./toolkit/impacts.ts";
export {
  cellTriangles,
  columnPaths,
  columns,
  follow,
  gridWeights,
  latticeFor,
  rowPaths,
} from "./toolkit/geometry/lattice.ts";
export type { Lattice } from "./toolkit/geometry/lattice.ts";
export { lookUnder, startUnder } from "./toolkit/geometry/look-under.ts";
export type { Under } from "./toolkit/geometry/look-under.ts";
export { stir, tack, tighten } from "./toolkit/geometry/net.ts";
export { Outline } from "./toolkit/geometry/outline.ts";
export { cutPanes } from "./toolkit/geometry/panes.ts";
export type { Panes } from "./toolkit/geometry/panes.ts";
export { refit } from "./toolkit/geometry/refit.ts";
export { evenOut, slopes } from "./toolkit/geometry/relief.ts";
export {
  circleWeights,
  growRing,
  ringPath,
  ringStrides,
  smoothRing,
  traceRing,
} from "./toolkit/geometry/ring.ts";
export { lightSheet } from "./toolkit/geometry/sheet-light.ts";
export type { Lighting } from "./toolkit/geometry/sheet-light.ts";
export { cellsFor, growSheet, trainSheet } from "./toolkit/geometry/sheets.ts";
export { brighten, saturate } from "./toolkit/brighten.ts";
export { carry, easing, keepUp, turns } from "./toolkit/moving/keep-up.ts";
export { gridColors, pictureColors } from "./toolkit/other-picture.ts";
export { paintSparks, shownPoints } from "./toolkit/unfolding/show.ts";
export {
  openingWeights,
  startUnfolding,
  unfold,
  UNFOLDING_DEFAULTS,
  unfoldingParams,
} from "./toolkit/unfolding/unfolding.ts";
export type { Unfolding } from "./toolkit/unfolding/unfolding.ts";

export { Board, FACES, THEMES } from "./toolkit/slides/board.ts";
export { isUpright, layoutParam, movePoints, SLIDE, uprightStage } from "./toolkit/slides/layout.ts";
export { tileField } from "./toolkit/tiles.ts";
export { drawWidgets, pressWidgets, within } from "./toolkit/slides/widgets.ts";
export type { Widget } from "./toolkit/slides/widgets.ts";
