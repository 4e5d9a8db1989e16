import { escapeUTF8 } from "entities/escape";
import type { Drawing } from "./drawing.ts";
import type { Fill } from "./fills.ts";
import { distance, type PagePoint, STEPS } from "./strokes.ts";

/** Layers that no pen draws are numbered from here, which keeps them apart from the pens' in vpype. */
const FIRST_FILL = 100;

/** XML cannot hold control characters at all, even escaped. */
const text = (words: string): string => escapeUTF8(words.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " "));
const number = (value: number): number => Math.round(value * STEPS) / STEPS;
const path = (points: readonly PagePoint[]): string =>
  `M${points.map(([x, y]) => `${number(x)} ${number(y)}`).join("L")}`;

const shape = ({ corners, color, opacity }: Fill): string =>
  `<path fill="${color}"${opacity < 1 ? ` fill-opacity="${number(opacity)}"` : ""} d="${path(corners)}Z"/>`;

/** vpype and AxiDraw take a layer's number from its label, and AxiDraw skips one whose label starts with %. */
function layer(id: number, name: string, style: string, content: readonly string[]): string {
  const label = text(`${id < FIRST_FILL ? "" : "% "}${id} ${name}`);
  return `<g id="layer${id}" inkscape:groupmode="layer" inkscape:label="${label}" ${style}>\n${content.join("\n")}\n</g>`;
}

/**
 * vpype plots every shape that is not hidden, so this style hides the layers that no pen draws, from vpype alone.
 * Its first selector is invalid, which has every CSS parser drop the rule. vpype only splits the list at commas.
 */
function hideFromVpype(drawings: readonly Drawing[]): string {
  const count = 1 + drawings.flatMap(({ fills }) => fills).length;
  const ids = Array.from({ length: count }, (_, i) => `#layer${FIRST_FILL + i}`);
  return `<metadata><style type="text/x-vpype">%vpype,${ids.join(",")}{visibility:hidden}</style></metadata>`;
}

/** One drawing's fills and pens, numbered on from those of the drawings below it. */
function groupsOf({ nib, fills, pens, layer: own }: Drawing, below: readonly Drawing[]): string[] {
  const count = (kind: "fills" | "pens"): number => below.reduce((sum, each) => sum + each[kind].length, 0);
  const prefix = own ? `layer ${own.number}: ` : "";
  const opacity = own && own.opacity < 1 ? ` opacity="${number(own.opacity)}"` : "";
  const laid = opacity + (own && own.blend !== "normal" ? ` style="mix-blend-mode:${own.blend}"` : "");
  const line = `fill="none" stroke-width="${nib}" stroke-linecap="round" stroke-linejoin="round"${laid}`;
  // Antialiased, shapes that touch would show the ground between them.
  const flat = `stroke="none" shape-rendering="crispEdges"${laid}`;
  return [
    ...fills.map(({ name, shapes }, i) =>
      layer(FIRST_FILL + 1 + count("fills") + i, prefix + name, flat, shapes.map(shape)),
    ),
    ...pens.map(({ name, color, strokes }, i) =>
      layer(
        1 + count("pens") + i,
        prefix + name,
        `stroke="${color}" ${line}`,
        strokes.map((stroke) => `<path d="${path(stroke)}"/>`),
      ),
    ),
  ];
}

/** The drawings of one page, from the lowest up, as SVG in which one unit is a millimeter. */
export function writeSvg(drawings: readonly Drawing[], title: string): string {
  const [{ ground, ...page }] = drawings;
  const [width, height] = [number(page.width), number(page.height)];
  const paper = `<rect width="${width}" height="${height}"/>`;
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" ` +
      `width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}">`,
    `<title>${text(title)}</title>`,
    hideFromVpype(drawings),
    ...(ground ? [layer(FIRST_FILL, "ground", `fill="${ground}" stroke="none"`, [paper])] : []),
    ...drawings.flatMap((drawing, i) => groupsOf(drawing, drawings.slice(0, i))),
    "</svg>\n",
  ].join("\n");
}

/** Such as `297x420 mm, 1 pen of 0.3 mm, 1 path, 41.2 m of line`. */
export function describeDrawing(drawings: readonly Drawing[]): string {
  const [{ width, height }, pens] = [drawings[0], drawings.flatMap((drawing) => drawing.pens)];
  const nib = [...new Set(drawings.flatMap((drawing) => drawing.pens.map(() => drawing.nib)))].join(" and ");
  const page = `${number(width)}x${number(height)} mm`;
  if (pens.length === 0) return `${page}, with no line for a pen to draw`;
  const strokes = pens.flatMap((pen) => pen.strokes);
  let length = 0;
  for (const stroke of strokes)
    for (let i = 1; i < stroke.length; i++) length += distance(stroke[i - 1], stroke[i]);
  const several = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`;
  return `${page}, ${several(pens.length, "pen")} of ${nib} mm, ${several(strokes.length, "path")}, ${(length / 1000).toFixed(1)} m of line`;
}
