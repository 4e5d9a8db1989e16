import {
  briefly,
  channelColors,
  colorTiles,
  extent,
  hitTiles,
  labelCodes,
  labelColor,
  labelTiles,
  RAMPS,
  rampTiles,
} from "../toolkit/table-views.ts";
import { fitCells } from "../toolkit/geometry/cells.ts";
import { gradient, type Lab } from "../math/color.ts";
import { clamp } from "../math/scalar.ts";
import type { Som } from "../som/index.ts";
import type { Bounds } from "../sources/source.ts";
import { count } from "../sources/table/cells.ts";
import { type Column, unscale } from "../sources/table/scaling.ts";
import type { TextColumn } from "../sources/table/table.ts";
import { SvgPage } from "./page.ts";

/** A trained map, its scaled rows, and the words above them. */
interface PlotSubject {
  readonly som: Som;
  readonly columns: readonly Column[];
  readonly rows: Float32Array;
  readonly labels?: TextColumn;
  readonly title: string;
  readonly caption: string;
}

/** One map on the page, with a key under it: a ramp with its two ends, or swatches. */
interface Panel {
  readonly name: string;
  readonly about?: string;
  readonly tiles: Float32Array;
  readonly ramp?: { readonly of: keyof typeof RAMPS; readonly ends: readonly number[] };
  readonly swatches?: readonly (readonly [color: string | Lab, name: string])[];
}

const [WIDTH, MARGIN, GUTTER] = [2400, 110, 56];
const [GROUND, INK, MUTED, RULE] = ["#0e0f14", "#f1ede4", "#9b9ca8", "#2b2d38"];
export const MAX_PLANES = 32;
const MAX_SWATCHES = 16;

/** A PNG of a map's colors, U-matrix, hits and labels, above its component planes. */
export function plot(subject: PlotSubject): Uint8Array {
  const { som, columns, title, caption } = subject;
  const views = overview(subject);
  const planes = columns.slice(0, MAX_PLANES).map((column, i): Panel => {
    const plane = som.plane(i);
    const ends = extent(plane);
    return {
      name: column.name,
      tiles: rampTiles(plane, "value", ends),
      ramp: { of: "value", ends: ends.map((end) => unscale(end, column)) },
    };
  });
  const planeRows = Math.ceil(planes.length / 8);
  const across = Math.max(4, Math.ceil(planes.length / planeRows));

  const sizeOf = (perRow: number): { width: number; height: number } => {
    const width = (WIDTH - 2 * MARGIN - (perRow - 1) * GUTTER) / perRow;
    return {
      width,
      height: clamp(fitCells(som, { left: 0, top: 0, width, height: width }).bounds.height, 40, width),
    };
  };
  const [view, plane] = [sizeOf(views.length), sizeOf(across)];
  const keyRows = Math.max(2, ...views.map(({ swatches = [] }) => Math.ceil(swatches.length / 2)));
  const planesTop = 400 + view.height + 40 * keyRows + 90;
  const page = new SvgPage(
    WIDTH,
    Math.round(planesTop + 110 + planeRows * (plane.height + 150) + 40),
    GROUND,
  );

  const room = WIDTH - 2 * MARGIN;
  page.text(title, MARGIN, 165, { size: 92, color: INK, title: true, room });
  page.text(caption, MARGIN, 225, { size: 30, color: MUTED, room });
  views.forEach((panel, i) => {
    const left = MARGIN + i * (view.width + GUTTER);
    page.text(panel.name, left, 335, { size: 42, color: INK, title: true });
    page.text(panel.about ?? "", left, 373, { size: 24, color: MUTED, room: view.width });
    drawPanel(page, som, panel, { left, top: 400, ...view });
  });

  page.box({ left: MARGIN, top: planesTop - 30, width: room, height: 2 }, () => RULE);
  const heading = page.text("Component planes", MARGIN, planesTop + 45, {
    size: 42,
    color: INK,
    title: true,
  });
  const shown =
    planes.length < columns.length ? `, for the first ${planes.length} of ${columns.length} columns` : "";
  page.text(`Each column's value across the map${shown}`, MARGIN + heading + 24, planesTop + 45, {
    size: 24,
    color: MUTED,
  });
  planes.forEach((panel, i) => {
    const left = MARGIN + (i % across) * (plane.width + GUTTER);
    const top = planesTop + 130 + Math.floor(i / across) * (plane.height + 150);
    page.text(panel.name, left, top - 18, { size: 26, color: INK, room: plane.width + GUTTER / 2 });
    drawPanel(page, som, panel, { left, top, ...plane });
  });

  if (page.missing.size > 0)
    console.error(`Note: The plot's font lacks ${[...page.missing].slice(0, 8).join(" ")}, drawn as "?".`);
  return page.png();
}

function overview({ som, columns, rows, labels }: PlotSubject): Panel[] {
  const [distances, hits] = [som.uMatrix(), som.hits(rows)];
  const channels = channelColors(columns.length);
  const panels: Panel[] = [
    {
      name: "Colors",
      about: columns.length === 1 ? "The column as gray" : "The first columns as red, green and blue",
      tiles: colorTiles(som.weights(), columns.length),
      swatches: columns.slice(0, 3).map(({ name }, i) => [channels[i], name]),
    },
    {
      name: "U-matrix",
      about: "Light ridges part unlike groups",
      tiles: rampTiles(distances, "distance", extent(distances)),
      ramp: { of: "distance", ends: extent(distances) },
    },
    {
      name: "Hits",
      about: `Area shows rows won, up to ${count(extent(hits)[1], "row")}`,
      tiles: hitTiles(hits),
    },
  ];
  if (!labels) return panels;
  const { name, values } = labels;
  const named = values.slice(0, values.length > MAX_SWATCHES ? MAX_SWATCHES - 1 : undefined);
  const swatches = named.map((value, code): [string | Lab, string] => [labelColor(code), value]);
  if (named.length < values.length)
    swatches.push([GROUND, `and ${briefly(values.length - named.length)} more`]);
  return [
    ...panels,
    {
      name: "Labels",
      about: `The commonest ${name} at each node`,
      tiles: labelTiles(labelCodes(som.labels(), labels)),
      swatches,
    },
  ];
}

function drawPanel(page: SvgPage, som: Som, { tiles, ramp, swatches }: Panel, box: Bounds): void {
  page.tiles(fitCells(som, box, 0), tiles);
  const { left, width } = box;
  const top = box.top + box.height + 20;
  swatches?.forEach(([color, name], i) => {
    const [x, y] = [left + ((i % 2) * width) / 2, top + 40 * Math.floor(i / 2)];
    page.box({ left: x, top: y + 4, width: 20, height: 20 }, () => color);
    page.text(name, x + 32, y + 23, { size: 24, color: INK, room: width / 2 - 40 });
  });
  if (!ramp) return;
  const colors = gradient(RAMPS[ramp.of]);
  page.box({ left, top, width, height: 8 }, (t) => {
    const lab: Lab = [0, 0, 0];
    colors(t, lab);
    return lab;
  });
  page.text(briefly(ramp.ends[0]), left, top + 40, { size: 23, color: MUTED });
  page.text(briefly(ramp.ends[1]), left + width, top + 40, { size: 23, color: MUTED, align: "right" });
}
