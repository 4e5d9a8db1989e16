import type { Film } from "../film.ts";
import { outerSize, type Print } from "../paper.ts";
import { keepMoment, type Moment, viewOf } from "../../sketch/run/moment.ts";
import { createFrameDrawer, type DrawTarget, MAX_TILE } from "./frame-drawer.ts";
import { rgbaReader } from "./pixels.ts";

/** A stretch of a print's rows or columns. It starts `from` pixels into the trim, and may be laid down reversed. */
interface PrintStrip {
  readonly from: number;
  readonly count: number;
  readonly mirrored?: boolean;
}

/** The pixels held at once: a band is as high as this allows, and a 4K still is one band. */
const BAND_PIXELS = 3840 * 2160;

function cut(from: number, length: number, longest: number): PrintStrip[] {
  return Array.from({ length: Math.ceil(length / longest) }, (_, i) => ({
    from: from + i * longest,
    count: Math.min(longest, length - i * longest),
  }));
}

/** The trim is cut the same way with any bleed, so its pixels do not depend on the bleed. */
function strips(length: number, bleed: number, longest: number, mirrored: boolean): PrintStrip[] {
  const margin = (outside: number, inside: number): PrintStrip[] =>
    mirrored
      ? cut(inside, bleed, longest)
          .map((span) => ({ ...span, mirrored }))
          .reverse()
      : cut(outside, bleed, longest);
  return [...margin(-bleed, 0), ...cut(0, length, longest), ...margin(length, length - bleed)];
}

/**
 * Whether the picture ends at the trim or within the bleed, across and down, as one that fills the frame does.
 * There is then nothing further to draw, and the bleed mirrors the edge so that no bare ground shows at a cut.
 */
function runsOut(moment: Moment, { width, height, bleed }: Print): boolean[] {
  const { values, library } = moment;
  const { stage, seen } = viewOf(moment, width / height);
  const beyond = [
    Math.min(seen.left - stage.left, stage.left + stage.width - seen.left - seen.width),
    Math.min(seen.top - stage.top, stage.top + stage.height - seen.top - seen.height),
  ];
  const pixels = beyond.map((length) => length * (width / seen.width));
  return pixels.map((reach) => library.has(String(values.background)) || (reach > -1 && reach < bleed));
}

/** Draws a film's first frame in tiles, and gives it as bands of RGBA rows from the top. */
export async function* drawPrint(
  film: Film,
  print: Print,
  target: DrawTarget,
  onTile: (share: number) => Promise<void>,
): AsyncGenerator<Uint8Array> {
  const { supersample = 1, transparent = false } = film.shot;
  const { width } = outerSize(print);
  // Every tile shows the same moments, and a film goes back only by starting again.
  const moments = new Map<number, Moment>();
  const moment = (frame: number): Moment =>
    moments.get(frame) ?? moments.set(frame, keepMoment(film.moment(frame))).get(frame)!;

  async function drawTile(column: PrintStrip, row: PrintStrip): Promise<Uint32Array> {
    const size = { width: column.count, height: row.count };
    const of = { width: print.width * supersample, height: print.height * supersample };
    const shifted: DrawTarget = {
      canvas: target.canvas,
      resize: (to) => target.resize(to),
      draw(shown, { tile, ...options }) {
        const [x, y] = [column.from * supersample + (tile?.x ?? 0), row.from * supersample + (tile?.y ?? 0)];
        return target.draw(shown, { ...options, tile: { of, x, y } });
      },
    };
    const draw = createFrameDrawer({ shot: { ...film.shot, ...size }, moment }, shifted);
    return new Uint32Array((await rgbaReader(size, transparent)(await draw(0))).buffer);
  }

  const [across, down] = runsOut(moment(0), print);
  const bandHeight = Math.min(MAX_TILE, 2 * Math.floor(BAND_PIXELS / print.width / 2));
  const columns = strips(print.width, print.bleed, MAX_TILE, across);
  const rows = strips(print.height, print.bleed, bandHeight, down);
  let drawn = 0;
  for (const row of rows) {
    const band = new Uint32Array(width * row.count);
    let left = 0;
    for (const column of columns) {
      const tile = await drawTile(column, row);
      for (let y = 0; y < row.count; y++) {
        const line = tile.subarray(y * column.count, (y + 1) * column.count);
        band.set(
          column.mirrored ? line.reverse() : line,
          (row.mirrored ? row.count - 1 - y : y) * width + left,
        );
      }
      left += column.count;
      await onTile(++drawn / (rows.length * columns.length));
    }
    yield new Uint8Array(band.buffer);
  }
}
