import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { pickNodes, recolor } from "../../sketches/stain/classic.ts";
import { look, NODES, startNodes } from "../../sketches/stain/nodes.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { Random } from "../../src/index.ts";
import { library } from "../helpers/library.js";

/** A square source whose color at a point is that point, in pixels of the classic 500. */
const ruler = {
  bounds: { left: 0, top: 0, width: 1, height: 1 },
  colorAt: (x, y, out, at) => out.set([Math.floor(500 * x), Math.floor(500 * y), 0], at),
};
const colorOf = ({ colors }, disc) => Array.from(colors.subarray(3 * disc, 3 * disc + 2));

test("each classic iteration picks 4 different nodes of the 36", () => {
  const picks = pickNodes(new Random(1), 100);
  expect(picks).toHaveLength(400);
  for (let i = 0; i < 400; i += 4) expect(new Set(picks.slice(i, i + 4)).size).toBe(4);
  expect(new Set(picks)).toEqual(new Set(Array(36).keys()));
});

test("classic discs shrink by the valley schedule", () => {
  const { radii } = recolor(ruler, pickNodes(new Random(1), 4));
  const sigmas = [100, 31.62277660168379, 10, 3.1622776601683786];
  expect(radii).toHaveLength(16);
  radii.forEach((radius, disc) => expect(500 * radius).toBeCloseTo(sigmas[disc >> 2], 4));
});

test("a classic disc takes the color at its center, be that the picture's or an earlier disc's", () => {
  // Node 1 is 50 pixels from node 0. Node 3 is 150 from node 0, but only 100 from node 1.
  const discs = recolor(ruler, [0, 35, 1, 30, 3, 5, 14, 28]);
  expect(colorOf(discs, 0)).toEqual([100, 100]);
  expect(colorOf(discs, 1)).toEqual([350, 350]);
  expect(colorOf(discs, 2)).toEqual([100, 100]);
  expect(colorOf(discs, 3)).toEqual([100, 350]);
  expect(colorOf(discs, 4)).toEqual([100, 100]);
  expect(colorOf(discs, 5)).toEqual([350, 100]);
  expect(colorOf(discs, 6)).toEqual([200, 200]);
  expect(colorOf(discs, 7)).toEqual([350, 350]);
});

test("the classic preset opens all its discs, and picks others when reheated", () => {
  const run = new Run(createScene(sketches, { piece: "stain", preset: "classic" }), sketches, library);
  const { state } = run.moment();
  const { picks } = state;
  run.seek(900);
  expect(state.picks).toEqual(picks);
  recolor(run.moment().source, picks).radii.forEach((radius, disc) =>
    expect(state.sizes[disc]).toBeCloseTo(2 * radius, 5),
  );
  run.set({ reheat: true });
  run.seek(1000);
  expect(state.picks).not.toEqual(picks);
});

test("small stains go only where larger ones left the wrong color", () => {
  const halves = { ...ruler, alphaAt: () => 1, colorAt: (x, _, out, at) => out.set([+(x > 0.5), 0, 0], at) };
  const nodes = startNodes(0);
  look(nodes, halves, { coloring: "flat", spread: 1, opacity: 1, paper: "#808080" }, 0, NODES, () => 0.05);
  const small = [...nodes.wants.keys()].filter((node) => node > 5000 && nodes.wants[node]);
  const inland = small.filter((node) =>
    [0, 1].every((i) => Math.abs(nodes.points[2 * node + i] - 0.5) < 0.45),
  );
  const onEdge = inland.filter((node) => Math.abs(nodes.points[2 * node] - 0.5) < 0.03);
  expect(onEdge.length).toBeGreaterThan(50);
  expect(onEdge.length / inland.length).toBeGreaterThan(0.5);
});
