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

/** A drawing as SVG, in which one unit is a millimeter. */
export function writeSvg({ ground, nib, fills, pens, ...page }: Drawing, title: string): string {
  const [width, height] = [number(page.width), number(page.height)];
  const paper = `<rect width="${width}" height="${height}"/>`;
  const line = `fill="none" stroke-width="${nib}" stroke-linecap="round" stroke-linejoin="round"`;
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" ` +
      `width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}">`,
    `<title>${text(title)}</title>`,
    ...(ground ? [layer(FIRST_FILL, "ground", `fill="${ground}" stroke="none"`, [paper])] : []),
    // Antialiased, shapes that touch would show the ground between them.
    ...fills.map(({ name, shapes }, i) =>
      layer(FIRST_FILL + 1 + i, name, `stroke="none" shape-rendering="crispEdges"`, shapes.map(shape)),
    ),
    ...pens.map(({ name, color, strokes }, i) =>
      layer(
        i + 1,
        name,
        `stroke="${color}" ${line}`,
        strokes.map((stroke) => `<path d="${path(stroke)}"/>`),
      ),
    ),
    "</svg>\n",
  ].join("\n");
}

/** Such as `297x420 mm, 1 pen of 0.3 mm, 1 path, 41.2 m of line`. */
export function describeDrawing({ width, height, nib, pens }: Drawing): string {
  const page = `${number(width)}x${number(height)} mm`;
  if (pens.length === 0) return `${page}, with no line for a pen to draw`;
  const strokes = pens.flatMap((pen) => pen.strokes);
  let length = 0;
  for (const stroke of strokes)
    for (let i = 1; i < stroke.length; i++) length += distance(stroke[i - 1], stroke[i]);
  const several = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`;
  return `${page}, ${several(pens.length, "pen")} of ${nib} mm, ${several(strokes.length, "path")}, ${(length / 1000).toFixed(1)} m of line`;
}
