// The controls in the picture. Each sets the same parameters as the panel does.

import type { Bounds, Values, Widget } from "somscape";
import { CHANNELS, PIGMENTS } from "./grid.ts";
import type { LessonLayout } from "./layout.ts";
import { PAGE_NAMES, PAGES, reached, type Tool } from "./pages.ts";
import { type LessonParams, params as declared, SHAPES } from "./params.ts";

const [BUTTON, SLIDER, GAP] = [48, 66, 10];

type Button = readonly [label: string, sets: Values, on?: boolean];
/** A row of controls: its height, and its widgets given its place. */
type ControlRow = readonly [height: number, place: (bounds: Bounds) => Widget[]];

const capital = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** One of `count` equal parts of a row. */
function part(row: Bounds, count: number, i: number, gap: number): Bounds {
  const width = (row.width + gap) / count - gap;
  return { ...row, left: row.left + i * (width + gap), width };
}

function buttons(...row: Button[]): ControlRow {
  return [
    BUTTON,
    (bounds) =>
      row.map(([label, sets, on], i) => ({
        kind: "button",
        label,
        sets,
        on,
        bounds: part(bounds, row.length, i, GAP),
      })),
  ];
}

function slider(label: string, key: "size" | "range" | "rate" | "net", params: LessonParams): ControlRow {
  return [
    SLIDER,
    (bounds) => [{ kind: "slider", label, key, range: declared[key], value: params[key], bounds }],
  ];
}

function swatches({ input, color: picked }: LessonParams): ControlRow {
  const swatch = (row: Bounds, color: string, i: number): Widget => ({
    kind: "swatch",
    label: color,
    color,
    on: input === "picked" && color === picked,
    sets: { input: "picked", color },
    bounds: { ...row, left: row.left + (i * (row.width - BUTTON)) / (PIGMENTS.length - 1), width: BUTTON },
  });
  return [BUTTON, (row) => PIGMENTS.map((color, i) => swatch(row, color, i))];
}

function rowsOf(tool: Tool, params: LessonParams): ControlRow[] {
  const reset: Button = ["Reset", { reset: true }];
  switch (tool) {
    case "size":
      return [slider("Nodes across", "size", params)];
    case "range":
      return [slider("Range", "range", params)];
    case "rate":
      return [slider("Learning rate", "rate", params)];
    case "net":
      return [slider("Nodes across", "net", params)];
    case "lattice":
      return [
        buttons(
          ["Square", { lattice: "square" }, params.lattice === "square"],
          ["Hexagonal", { lattice: "hex" }, params.lattice === "hex"],
        ),
      ];
    case "picker":
      return [swatches(params), buttons(["A random color", { input: "random", another: true }])];
    case "apply":
      return [
        buttons(["Apply it", { step: true }], ["New input", { input: "random", another: true }], reset),
      ];
    case "steps": {
      // Going on with one picked color would only flood the map with it.
      return [
        buttons(
          ["One step", { step: true }],
          ["Ten steps", { ten: true }],
          [params.run ? "Stop" : "Keep going", { input: "random", run: !params.run }, params.run],
        ),
      ];
    }
    case "reset":
      return [buttons(...(params.page === "nodes" ? [] : [reset]), ["New weights", { renew: true }])];
    case "solve":
      return [buttons(["Let a map try", { solve: true }]), buttons(reset, ["New tiles", { renew: true }])];
    case "shapes":
      return [
        buttons(...SHAPES.map((shape): Button => [capital(shape), { shape }, shape === params.shape])),
        buttons(["Crumple the net", { reset: true }]),
      ];
  }
}

/** The present page's tools, stacked up from a common baseline, and its channel checkboxes. */
export function toolsOf(
  params: LessonParams,
  { column, cards, input, toolsBottom, upright }: LessonLayout,
): Widget[] {
  const { page } = params;
  const rows = PAGES[page].tools.flatMap((tool) => rowsOf(tool, params));
  // On an upright page, two sliders share a row.
  if (upright && rows[1]?.[0] === SLIDER) {
    const pair = rows.splice(0, 2);
    rows.unshift([SLIDER, (row) => pair.flatMap(([, place], i) => place(part(row, 2, i, 3 * GAP)))]);
  }
  let top = toolsBottom + 14;
  const tools = rows
    .toReversed()
    .flatMap(([height, place]) => place({ ...column, top: (top -= height + 14), height }));
  if (!reached(page, "input") || reached(page, "hand")) return tools;
  const checks = CHANNELS.map((channel, i): Widget => ({
    kind: "check",
    label: channel,
    on: params[channel],
    sets: { [channel]: !params[channel] },
    bounds: { ...cards, top: input.top + 46 + input.swatch + input.step * i, height: input.step },
  }));
  return [...tools, ...checks];
}

/** Previous and next. After the last page comes the first. */
export function pagerOf({ page }: LessonParams, { column, pagerTop }: LessonLayout): Widget[] {
  const at = PAGE_NAMES.indexOf(page);
  const turn = (label: string, to: number, left: number, on: boolean): Widget[] =>
    to < 0
      ? []
      : [
          {
            kind: "button",
            label,
            on,
            sets: { page: PAGE_NAMES[to % PAGE_NAMES.length] },
            bounds: { left, top: pagerTop, width: 156, height: BUTTON },
          },
        ];
  const last = at === PAGE_NAMES.length - 1;
  return [
    ...turn("← Previous", at - 1, column.left, false),
    ...turn(last ? "Start over" : "Next →", at + 1, column.left + column.width - 156, true),
  ];
}
