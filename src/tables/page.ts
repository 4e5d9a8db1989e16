import { encode } from "fast-png";
import inter from "../../media/inter.woff?inline";
import spartan from "../../media/spartan.otf?inline";
import type { Point } from "../sketch/sketch.ts";
import { cellAt, cellCenter, cellReach, type Cells } from "../toolkit/geometry/cells.ts";
import { type Color, toRgb } from "../math/color.ts";
import { clamp } from "../math/scalar.ts";
import type { Bounds } from "../sources/source.ts";
import { fill } from "../sources/text/fill.ts";
import { fontOf } from "../sources/text/font.ts";
import { layOut, lineWidth, missingLetters } from "../sources/text/layout.ts";
import { loadShaper } from "../sources/text/shaper.ts";

/** How a line of text is set. */
interface TextSetting {
  readonly size: number;
  readonly color: Color;
  readonly title?: boolean;
  readonly align?: "left" | "right";
  /** A line wider than this is cut short with an ellipsis. */
  readonly room?: number;
}

await loadShaper();
const load = (url: string) => fontOf({ name: "bundled", bytes: Buffer.from(url.split(",")[1], "base64") });
const FONTS = { text: load(inter), title: load(spartan) };
const LONGEST_LINE = 200;

/** A picture drawn without a browser. Positions are in pixels. */
export class SvgPage {
  /** Letters that were asked for and that the font lacks. They are drawn as question marks. */
  readonly missing = new Set<string>();
  readonly #pixels: Uint8ClampedArray;

  constructor(
    readonly width: number,
    readonly height: number,
    ground: Color,
  ) {
    this.#pixels = new Uint8ClampedArray(3 * width * height);
    this.box({ left: 0, top: 0, width, height }, () => ground);
  }

  /** A rectangle, colored by the share of the way across it. */
  box({ left, top, width, height }: Bounds, colorAt: (t: number) => Color): void {
    const [first, row] = [Math.round(left), [] as number[]];
    for (let x = first; x < Math.min(left + width, this.width); x++)
      row.push(...toRgb(colorAt((x - left) / width)));
    const pixels = Uint8ClampedArray.from(row);
    for (let y = Math.round(top); y < Math.min(top + height, this.height); y++)
      this.#pixels.set(pixels, 3 * (y * this.width + first));
  }

  /** A line of text on the baseline `y`. Returns its width. */
  text(words: string, x: number, y: number, setting: TextSetting): number {
    const { size, color, align = "left", room = Infinity } = setting;
    const font = setting.title && missingLetters(words, FONTS.title).length === 0 ? FONTS.title : FONTS.text;
    const lacking = missingLetters(words, font);
    for (const letter of lacking) this.missing.add(letter);
    const letters = Array.from(words, (letter) => (lacking.includes(letter) ? "?" : letter)).slice(
      0,
      LONGEST_LINE,
    );
    const advance = (line: string): number => size * lineWidth(line, font);
    let line = letters.join("");
    while (advance(line) > room && letters.pop()) line = `${letters.join("")}…`;

    const [width, height] = [Math.ceil(advance(line) + 2 * size), Math.ceil(2 * size)];
    const [left, top] = [
      Math.round(x - size - (align === "right" ? advance(line) : 0)),
      Math.round(y - 1.4 * size),
    ];
    const contours = layOut({ words: line, font, align: "left", spacing: 0 }, Infinity).map((contour) =>
      contour.map((value, i) =>
        i % 2 ? clamp(value * size + y - top, 0, height) : clamp((value + 1) * size, 0, width),
      ),
    );
    const rgb = toRgb(color);
    fill(contours, width, height).forEach((cover, i) =>
      this.#blend(left + (i % width), top + Math.floor(i / width), rgb, cover),
    );
    return advance(line);
  }

  /** A lattice of tiles, each with an OKLab color and a size. */
  tiles(cells: Cells, tiles: Float32Array): void {
    const { bounds, pitch, topology } = cells;
    // Small tiles have no room for a joint between them.
    const joint = pitch > 14 ? 0.025 * pitch + 0.4 : -0.5;
    const known: { rgb: number[]; center: Point }[] = [];
    for (let y = Math.floor(bounds.top); y < bounds.top + bounds.height; y++) {
      for (let x = Math.floor(bounds.left); x < bounds.left + bounds.width; x++) {
        const node = cellAt(cells, { x: x + 0.5, y: y + 0.5 });
        if (node < 0) continue;
        const { rgb, center } = (known[node] ??= {
          rgb: toRgb([tiles[4 * node], tiles[4 * node + 1], tiles[4 * node + 2]]),
          center: cellCenter(cells, node),
        });
        const inside =
          tiles[4 * node + 3] * (pitch / 2 - joint) -
          cellReach(topology, x + 0.5 - center.x, y + 0.5 - center.y);
        this.#blend(x, y, rgb, clamp(inside + 0.5));
      }
    }
  }

  png(): Uint8Array {
    return encode({ width: this.width, height: this.height, channels: 3, data: this.#pixels });
  }

  #blend(x: number, y: number, rgb: readonly number[], cover: number): void {
    if (cover === 0 || x < 0 || x >= this.width) return;
    const at = 3 * (y * this.width + x);
    for (let i = 0; i < 3; i++) this.#pixels[at + i] += (rgb[i] - this.#pixels[at + i]) * cover;
  }
}
