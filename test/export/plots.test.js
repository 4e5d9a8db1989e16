import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { createView } from "../../src/sketch/view.ts";
import { toLab } from "../../src/math/color.ts";
import { createFrame } from "../../src/render/frame.ts";
import { toDrawing } from "../../src/render/svg/drawing.ts";
import { VectorPainter } from "../../src/render/svg/vector-painter.ts";
import { writeSvg } from "../../src/render/svg/write.ts";
import { library } from "../helpers/library.js";

const PAGE = { width: 100, height: 100 };
const floats = (...values) => Float32Array.from(values.flat());
const line = (points, more) => ({ points: floats(...points), color: "#000000", width: 0.5, ...more });

/** The SVG of some marks, given in millimeters. */
function plot(draw, options = {}, frame = { ...PAGE, scale: 1, turn: 0, left: 0, top: 0 }) {
  const painter = new VectorPainter();
  draw(painter);
  return writeSvg([toDrawing(painter, frame, options)], "Title");
}

/** The paths that pens draw, as lists of points. */
const strokesOf = (svg) =>
  [...svg.matchAll(/<path d="M([^"]*)"/g)].map(([, d]) =>
    d.split("L").map((point) => point.split(" ").map(Number)),
  );
const labelsOf = (svg) => [...svg.matchAll(/inkscape:label="([^"]*)"/g)].map(([, label]) => label);
const spansOf = (svg) =>
  strokesOf(svg).map((stroke) => [stroke[0][0], stroke.at(-1)[0]].sort((a, b) => a - b));

test("strokes that meet are joined, an edge given twice is drawn once, and the page clips them", () => {
  const svg = plot((paint) => {
    paint.lines(line([10, 10, 50, 10]));
    paint.lines(line([50, 10, 10, 10]));
    paint.lines(line([150, 60, 50, 10]));
  });
  expect(strokesOf(svg).map(String)).toEqual(["100,35,50,10,10,10"]);
  expect(svg).toContain('width="100mm" height="100mm" viewBox="0 0 100 100"');
});

test("a mesh hides a line only where it is nearer", () => {
  const across = (depths) =>
    spansOf(
      plot((paint) => {
        const points = floats(20, 0, 60, 0, 60, 100, 20, 100);
        const triangles = Uint32Array.of(0, 1, 2, 0, 2, 3);
        paint.mesh({ points, triangles, color: "#808080", depths: floats(0.5, 0.5, 0.5, 0.5) });
        paint.lines(line([0, 50, 100, 50], { depths }));
      }),
    ).flat();
  expect(across(floats(0.9, 0.9))).toEqual([0, 20, 60, 100]);
  expect(across(floats(0, 1))).toEqual([0, 50, 60, 100]);
  expect(across(floats(0.1, 0.1))).toEqual([0, 100]);
  expect(across(undefined)).toEqual([0, 100]);
});

test("a line wider than the nib stays one path, and swings out to its width", () => {
  const points = [10, 50, 40, 50, 41, 50, 90, 50];
  const [stroke, ...others] = strokesOf(
    plot((paint) => paint.lines(line(points, { width: floats(0.3, 0.3, 4, 4) })), { nib: 0.3 }),
  );
  const inked = (part) => Math.max(...part.map(([, y]) => y)) - Math.min(...part.map(([, y]) => y)) + 0.3;
  expect(others).toEqual([]);
  expect(inked(stroke.filter(([x]) => x <= 40))).toBeCloseTo(0.3);
  expect(inked(stroke.filter(([x]) => x > 41))).toBeCloseTo(4, 0);
});

test("colors are shared among pens without a lift for every speck", () => {
  const xs = Array.from({ length: 101 }, (_, x) => x);
  const color = floats(...xs.map((x) => toLab(x === 20 ? "#6e3c96" : x < 50 ? "#d02020" : "#2020d0")));
  const draw = (paint) =>
    paint.lines(
      line(
        xs.map((x) => [x, 50]),
        { color, pen: "wool" },
      ),
    );
  const svg = plot(draw, { pens: 2 });
  expect(spansOf(svg).map(([from, to]) => Math.round((to - from) / 10))).toEqual([5, 5]);
  expect(labelsOf(svg)).toEqual(["% 100 ground", "1 wool", "2 wool"]);
  expect(svg).toMatch(/"1 wool" stroke="#[cd].*"2 wool" stroke="#2/s);
  expect(spansOf(plot(draw, { pens: 1 }))).toEqual([[0, 100]]);
});

test("a fan of triangles is one fill in a layer that plotters skip, and names stay text", () => {
  const points = floats(50, 50, 40, 40, 60, 40, 50, 70);
  const triangles = Uint32Array.of(0, 1, 2, 0, 2, 3, 0, 3, 1);
  const svg = plot((paint) => paint.mesh({ points, triangles, color: "#336699", pen: '"><b>&\0é' }));
  expect(svg).toContain('<path fill="#336699" d="M40 40L60 40L50 70Z"/>');
  expect(labelsOf(svg)[1]).toBe("% 101 &quot;&gt;&lt;b&gt;&amp; é");
  expect(svg).toContain(">%vpype,#layer100,#layer101{visibility:hidden}<");
});

test.each([
  ["thread", { nodes: 2000, dye: 0, strikes: 0 }, 500],
  ["alphabet", { preset: "manuscript", across: 4 }, 4],
  ["veil", { side: 24 }, 5],
  ["weave", { side: 24 }, 5],
  ["drape", { side: 32 }, 4],
  ["glass", { side: 12 }, 2.5],
])("%s plots within the page, in long paths with no edge twice", (piece, settings, edgesEach) => {
  const run = new Run(
    createScene(sketches, { piece, source: "panda", "heat.cooling": 2, ...settings }),
    sketches,
    library,
  );
  run.seek(180);
  const { sketch, state, values, stage, ...context } = run.moment();
  const view = createView(1, stage, values);
  const draw = (paint) =>
    sketch.draw(undefined, state, { ...context, params: values, view, paint, cycle: () => 0.1 });
  const strokes = strokesOf(plot(draw, { pens: 3 }, createFrame(view, PAGE, { of: PAGE, x: 0, y: 0 })));

  const edges = strokes.flatMap((stroke) =>
    stroke.slice(1).map((point, i) => [point, stroke[i]].sort().join(" ")),
  );
  expect(new Set(edges).size).toBe(edges.length);
  expect(edges.length / strokes.length).toBeGreaterThan(edgesEach);
  expect(strokes.flat(2).filter((value) => !(value >= 0 && value <= 100))).toEqual([]);
});
