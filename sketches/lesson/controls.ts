// The controls in the picture. Each sets the same parameters as the panel does.

import type { Values, Widget } from "somscape";
import { CHANNELS, PIGMENTS } from "./grid.ts";
import { CARDS, PAGE_NAMES, PAGES, reached, type Tool } from "./pages.ts";
import { type Params, params as declared, SHAPES } from "./params.ts";

export const COLUMN = { left: 70, width: 490 };
export const INPUT_TOP = 90;
const [BUTTON, SLIDER, GAP] = [48, 66, 10];
const TOOLS_END = 752;

type Button = readonly [label: string, sets: Values, on?: boolean];
/** A row of controls: its height, and its widgets given its top. */
type Row = readonly [height: number, place: (top: number) => Widget[]];

const capital = (word: string): string => word[0].toUpperCase() + word.slice(1);

function buttons(...row: Button[]): Row {
  const width = (COLUMN.width + GAP) / row.length - GAP;
  const bounds = (top: number, i: number) => ({
    left: COLUMN.left + i * (width + GAP),
    top,
    width,
    height: BUTTON,
  });
  return [
    BUTTON,
    (top) => row.map(([label, sets, on], i) => ({ kind: "button", label, sets, on, bounds: bounds(top, i) })),
  ];
}

function slider(label: string, key: "size" | "range" | "rate" | "net", params: Params): Row {
  return [
    SLIDER,
    (top) => [
      {
        kind: "slider",
        label,
        key,
        range: declared[key],
        value: params[key],
        bounds: { ...COLUMN, top, height: SLIDER },
      },
    ],
  ];
}

function swatches({ input, color: picked }: Params): Row {
  const pitch = (COLUMN.width - BUTTON) / (PIGMENTS.length - 1);
  const swatch = (top: number, color: string, i: number): Widget => ({
    kind: "swatch",
    label: color,
    color,
    on: input === "picked" && color === picked,
    sets: { input: "picked", color },
    bounds: { left: COLUMN.left + i * pitch, top, width: BUTTON, height: BUTTON },
  });
  return [BUTTON, (top) => PIGMENTS.map((color, i) => swatch(top, color, i))];
}

function rowsOf(tool: Tool, params: Params): Row[] {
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

/** The present page's tools, which stand on a common baseline, and its channel checkboxes. */
export function toolsOf(params: Params): Widget[] {
  const { page } = params;
  let top = TOOLS_END + 14;
  const tools = PAGES[page].tools
    .flatMap((tool) => rowsOf(tool, params))
    .toReversed()
    .flatMap(([height, place]) => place((top -= height + 14)));
  if (!reached(page, "input") || reached(page, "hand")) return tools;
  const checks = CHANNELS.map((channel, i): Widget => ({
    kind: "check",
    label: channel,
    on: params[channel],
    sets: { [channel]: !params[channel] },
    bounds: { ...CARDS, top: INPUT_TOP + 200 + 36 * i, height: 36 },
  }));
  return [...tools, ...checks];
}

/** Previous and next. After the last page comes the first. */
export function pagerOf({ page }: Params): Widget[] {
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
            bounds: { left, top: 800, width: 156, height: BUTTON },
          },
        ];
  const last = at === PAGE_NAMES.length - 1;
  return [
    ...turn("← Previous", at - 1, COLUMN.left, false),
    ...turn(last ? "Start over" : "Next →", at + 1, COLUMN.left + COLUMN.width - 156, true),
  ];
}
