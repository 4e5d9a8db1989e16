import { readFileSync } from "node:fs";
import { SLIDE, uprightStage } from "somscape";
import { describe, expect, test } from "vitest";
import lesson from "../../sketches/lesson.ts";
import { pagerOf, toolsOf } from "../../sketches/lesson/controls.ts";
import { compare } from "../../sketches/lesson/grid.ts";
import { layoutOf } from "../../sketches/lesson/layout.ts";
import { PLACES, scoreOf } from "../../sketches/lesson/puzzle.ts";
import table from "../../sketches/table.ts";
import { openTable } from "../../sketches/table/open.ts";
import { describeRows, placeNewRow } from "../../sketches/table/rows.ts";
import { cellAt, cellCenter, fitCells } from "../../src/toolkit/geometry/cells.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { decodeTableMap } from "../../src/formats/table-map.ts";
import { sceneInPng } from "../../src/formats/scene/png-chunks.ts";
import { readSceneFile } from "../../src/formats/scene/scene-file.ts";
import { resume } from "../helpers/scenes.js";

const sketches = new Map(Object.entries({ table, lesson }));
const file = (id, text) => [id, { id, name: `${id}.csv`, kind: "table", bytes: Buffer.from(text) }];
const library = new Map([
  file("bad", "a,b\n1,2\n3,oops\n5,6"),
  file("tiny", "7"),
  file("named", "name,x,kind\nAda,1,a\nBo,2,a\nCy,3,b"),
  file("classes", "x,kind\n1,a\n2,a\n3,b\n4,a"),
  file("bare", "x\n1\n2"),
]);
const start = (piece, values) => new Run(createScene(sketches, { piece, ...values }), sketches, library);
const stateOf = (run) => run.moment().state;

function press(run, pointer, dragging = false, stage = SLIDE) {
  run.set(run.sketch.press(stateOf(run), { params: run.values, stage, pointer, dragging }) ?? {});
  run.step();
}

const widgetsOf = (params, stage) => [pagerOf, toolsOf].flatMap((list) => list(params, layoutOf(stage)));

function click(run, label, across = 0.5) {
  const { bounds } = widgetsOf(run.values, SLIDE).find((widget) => widget.label === label);
  press(run, { x: bounds.left + across * bounds.width, y: bounds.top + bounds.height / 2 });
}

test.each(["square", "hex"])("a point on a %s lattice is in the tile with the nearest center", (topology) => {
  const cells = fitCells({ width: 4, height: 4, topology }, { left: 10, top: 20, width: 90, height: 90 });
  const centers = Array.from({ length: 16 }, (_, node) => cellCenter(cells, node));
  for (let i = 0; i < 200; i++) {
    const point = { x: 25 + ((i * 7.31) % 60), y: 40 + ((i * 3.17) % 50) };
    const distances = centers.map(({ x, y }) => Math.hypot(x - point.x, y - point.y));
    expect(cellAt(cells, point)).toBe(distances.indexOf(Math.min(...distances)));
  }
  expect(cellAt(cells, { x: 9, y: 60 })).toBe(-1);
});

describe("table", () => {
  test("trains, places a typed row among its kind, and saves that map", () => {
    const run = start("table", { data: "irises", seconds: 1, row: "5, 3.4, ?, 0.2" });
    run.seek(61);
    const { study } = stateOf(run);
    expect(study.learned).toBe(run.values.epochs * 150);
    expect(study.quantization).toBeLessThan(0.1);
    expect(study.hits.reduce((sum, hit) => sum + hit)).toBe(150);
    expect(
      study.labels.values[
        study.codes[placeNewRow(study, openTable(run.values, library), run.values.row).node]
      ],
    ).toBe("setosa");

    const saved = decodeTableMap(table.files["Save the map"](stateOf(run)).bytes);
    expect(saved.som.weights()).toEqual(study.som.weights());
    expect(saved.columns[0]).toEqual({ name: "sepal length", min: 4.3, max: 7.9 });
    expect(saved.som.classify([[1, 0.5, 1, 1]])).toEqual(["virginica"]);
  });

  test("a released scene that trained on pandas' header and index opens, and trains again, as it did", async () => {
    const still = new Blob([
      readFileSync(new URL("../fixtures/version-1/pandas-table.png", import.meta.url)),
    ]);
    const saved = readSceneFile(await sceneInPng(still, "still"), "still");
    const { run } = resume(saved, sketches);
    expect([run.tick, run.state.study.lines.length, run.state.study.columns.length]).toEqual([60, 4, 4]);
    const again = new Run(createScene(sketches, { ...run.values, piece: "table" }), sketches, run.library);
    again.seek(60);
    expect(again.state.study.som.weights()).toEqual(run.state.study.som.weights());
  });

  test("refuses a bad table by line and column", () => {
    expect(() => start("table", { data: "bad" })).toThrow(/Line 3, column 2/);
  });

  test.each([
    ["named", "Wins 3 rows: Ada, Bo, Cy."],
    ["classes", "Wins 4 rows: a (3), b (1)."],
    ["bare", "Wins 2 rows, on lines 2, 3."],
  ])("names a node's rows in a %s table", (data, words) => {
    const run = start("table", { data, width: 1, height: 1 });
    expect(describeRows(stateOf(run).study, openTable(run.values, library), 0)).toBe(words);
  });

  test.each(table.params.metric.options)("learns even one number on one node by the %s metric", (metric) => {
    const run = start("table", { data: "tiny", width: 1, height: 1, seconds: 0.5, metric });
    run.seek(31);
    expect(stateOf(run).study.progress).toBe(1);
    expect([...stateOf(run).look.tiles, ...stateOf(run).look.points].every(Number.isFinite)).toBe(true);
  });
});

describe("lesson", () => {
  test("next goes through every page, and previous goes back", () => {
    const run = start("lesson");
    for (const page of lesson.params.page.options.slice(1)) {
      click(run, "Next →");
      expect(run.values.page).toBe(page);
    }
    click(run, "← Previous");
    expect(run.values.page).toBe("hand");
  });

  test.each(["square", "hex"])(
    "on a %s grid the update is what was previewed, and spares an unticked channel",
    (lattice) => {
      const run = start("lesson", { page: "update", lattice });
      click(run, "green");
      click(run, "Learning rate", 1);
      const { grid } = stateOf(run);
      const { weights, next } = compare(grid, run.values);
      click(run, "Apply it");
      const after = grid.som.weights();
      expect(run.values.rate).toBe(1);
      expect(after).not.toEqual(weights);
      expect(Math.max(...after.map((weight, i) => Math.abs(weight - next[i])))).toBeLessThan(1e-5);
      expect(after.filter((_, i) => i % 3 === 1)).toEqual(weights.filter((_, i) => i % 3 === 1));
    },
  );

  test("ten steps are ten, reset brings back the same weights, and new weights differ", () => {
    const run = start("lesson", { page: "repeat" });
    const { grid } = stateOf(run);
    const first = grid.som.weights();
    click(run, "Ten steps");
    run.seek(120);
    expect(grid.steps).toBe(10);
    click(run, "Reset");
    expect(grid.som.weights()).toEqual(first);
    click(run, "New weights");
    expect(grid.som.weights()).not.toEqual(first);
  });

  test("tiles swap by two clicks or one drag, and a map orders them", () => {
    const run = start("lesson", { page: "hand" });
    const { puzzle } = stateOf(run);
    const shuffled = scoreOf(puzzle);
    for (const place of [0, 1, 2]) press(run, cellCenter(PLACES, place));
    for (const place of [2, 3, 4]) press(run, cellCenter(PLACES, place), true);
    expect([...puzzle.order].slice(0, 5)).toEqual([1, 0, 4, 3, 2]);
    click(run, "Let a map try");
    expect(scoreOf(puzzle)).toBeLessThan(0.75 * shuffled);
    expect(new Set(puzzle.order).size).toBe(25);
  });

  test("on a phone, every control lies on the page, clear of the others and of the picture", () => {
    const stage = uprightStage({ layout: "auto" });
    const overlap = (a, b) =>
      a.left < b.left + b.width &&
      b.left < a.left + a.width &&
      a.top < b.top + b.height &&
      b.top < a.top + a.height;
    for (const page of lesson.params.page.options) {
      const boxes = [
        layoutOf(stage).arena,
        ...widgetsOf(start("lesson", { page }).values, stage).map(({ bounds }) => bounds),
      ];
      for (const box of boxes) {
        expect(box.left + box.width <= stage.width && box.top + box.height <= stage.height, page).toBe(true);
        expect(
          boxes.filter((other) => overlap(box, other)),
          page,
        ).toEqual([box]);
      }
    }
  });

  test("on a phone, a tap on two tiles swaps those two", () => {
    const [run, stage] = [start("lesson", { page: "hand" }), uprightStage({ layout: "auto" })];
    const places = fitCells(PLACES, layoutOf(stage).arena);
    for (const place of [0, 24]) press(run, cellCenter(places, place), false, stage);
    expect([stateOf(run).puzzle.order[0], stateOf(run).puzzle.order[24]]).toEqual([24, 0]);
  });

  test("the net settles onto the cloud", () => {
    const run = start("lesson", { page: "cloud" });
    const { cloud } = stateOf(run);
    const crumpled = cloud.som.quantizationError(cloud.points);
    run.seek(600);
    expect(cloud.som.quantizationError(cloud.points)).toBeLessThan(crumpled / 5);
  });
});
