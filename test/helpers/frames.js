import { createHash } from "node:crypto";
import { Random } from "../../src/math/random.ts";
import { viewOf } from "../../src/sketch/run/moment.ts";
import { encodeState } from "../../src/sketch/run/state.ts";

/** Takes any p5 call. */
export const anyP5 = new Proxy(() => {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => 1 : anyP5),
  apply: () => anyP5,
  set: () => true,
});

/** The pixels that a source shows, and a few of the samples that it gives. */
const seenIn = (source) => [
  source.layers.map(({ raster, weight }) => [raster.rgba, weight]),
  source.samples(new Random(1), 4, { position: 1 }),
];

/** A hash of all that drawing a moment reads. */
export function frameOf(moment) {
  const { sketch, values, state, stage, focus, heat, time, clipTime, fade, layers = [], trail } = moment;
  const others = [
    fade && [fade.share, frameOf(fade.from)],
    [...layers].map(([n, layer]) => [n, frameOf(layer)]),
    trail?.echoes.map((echo) => [trail.clock - echo.clock, frameOf(echo.moment())]),
    "source" in values && seenIn(moment.source),
  ];
  const bytes = encodeState([sketch.title, values, state, stage, focus, heat, time, clipTime, others]);
  return createHash("md5").update(bytes).digest("hex");
}

/** Draws each layer of a moment on nothing, and gives the bulk marks that they made. */
export function marksOf(moment) {
  const { sketch, state, values: params, source, heat, time, library, layers = [] } = moment;
  const marks = [...layers.values()].flatMap(marksOf);
  const paint = new Proxy({}, { get: (_, call) => (mark) => call === "background" || marks.push(mark) });
  const view = viewOf(moment, 16 / 9);
  sketch.draw(anyP5, state, { params, source, heat, time, view, paint, library, cycle: () => 0.25 });
  return marks;
}

/** Whether every number in some marks' arrays is finite. */
export const areFinite = (marks) =>
  marks
    .flatMap((mark) => [
      ...Object.values(mark),
      ...Object.values(mark.inputs ?? {}).map((input) => input.data ?? input.som?.weights()),
    ])
    .every((array) => !(array instanceof Float32Array) || array.every(Number.isFinite));
