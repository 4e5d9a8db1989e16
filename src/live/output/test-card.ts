import type { Size, Slice } from "../../render/shot.ts";
import { tileOf } from "../../render/slice.ts";

const COLORS = ["#fff", "#ff0", "#0ff", "#0f0", "#f0f", "#f00", "#00f"];
const grays = (levels: number[]): string[] => levels.map((level) => `rgb(${level} ${level} ${level})`);
const RAMP = grays(Array.from({ length: 11 }, (_, i) => 25.5 * i));
/** The darkest and the lightest steps, which a badly set projector runs together. */
const ENDS = grays([0, 4, 8, 12, 16, 239, 243, 247, 251, 255]);

/**
 * A card for setting up a projector: a square grid, a circle, the frame's last pixels, colors and grays. For a slice,
 * the grid runs across the whole wall, and the rest is the slice's own.
 */
export function drawTestCard({ width, height }: Size, slice?: Slice): OffscreenCanvas {
  const card = new OffscreenCanvas(width, height);
  const context = card.getContext("2d")!;
  const unit = Math.min(width, height) / 12;
  const [x, y] = [width / 2, height / 2];
  const line = Math.max(1, Math.round(unit / 45));
  const fill = (color: string, ...box: [number, number, number, number]): void => {
    context.fillStyle = color;
    context.fillRect(...(box.map(Math.round) as typeof box));
  };

  fill("#202020", 0, 0, width, height);
  const tile = slice ? tileOf(slice, { width, height }) : { of: { width, height }, x: 0, y: 0 };
  const [middleX, middleY] = [tile.of.width / 2 - tile.x, tile.of.height / 2 - tile.y];
  for (let at = middleX % unit; at < width + line; at += unit) fill("#777", at - line / 2, 0, line, height);
  for (let at = middleY % unit; at < height + line; at += unit) fill("#777", 0, at - line / 2, width, line);
  Object.assign(context, { strokeStyle: "#fff", lineWidth: line });
  context.strokeRect(line / 2 - tile.x, line / 2 - tile.y, tile.of.width - line, tile.of.height - line);
  // These lie where two slices overlap, or meet: each shows as one circle once the projectors agree.
  const [across, down] = [width, height].map((side) => Math.round(side * (slice?.overlap ?? 0)) / 2);
  const [left, right] = [
    tile.x > 0 ? across : unit,
    width - (tile.x + width < tile.of.width ? across : unit),
  ];
  const [top, bottom] = [tile.y > 0 ? down : unit, height - (tile.y + height < tile.of.height ? down : unit)];
  const circles = [[x, y, 5.5], ...[left, right].flatMap((a) => [top, bottom].map((b) => [a, b, 0.75]))];
  for (const [a, b, radius] of circles) {
    context.beginPath();
    context.arc(a, b, radius * unit, 0, 2 * Math.PI);
    context.stroke();
  }

  for (const [colors, row] of [
    [COLORS, -3],
    [RAMP, 1],
    [ENDS, 2],
  ] as const) {
    const each = (8 * unit) / colors.length;
    colors.forEach((color, i) => fill(color, x - 4 * unit + i * each, y + row * unit, each + 1, unit));
  }
  fill("#202020", x - 4 * unit, y - unit, 8 * unit, 2 * unit);
  Object.assign(context, {
    fillStyle: "#fff",
    font: `${0.9 * unit}px sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  const name = slice ? `${slice.number}/${slice.columns * slice.rows}: ` : "";
  context.fillText(`${name}${width} × ${height}`, x, y, 7.5 * unit);
  return card;
}
