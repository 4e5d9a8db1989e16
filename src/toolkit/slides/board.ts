import type P5 from "p5";
import type { Point } from "../../sketch/sketch.ts";
import type { View } from "../../sketch/view.ts";
import { cellCenter, type Cells } from "../geometry/cells.ts";
import { type Color, toHex } from "../../math/color.ts";
import { TAU } from "../../math/scalar.ts";
import type { Bounds } from "../../sources/source.ts";

/** The bundled faces, for `p.textFont`. */
export const FACES = { text: "somscape-text", title: "somscape-title" } as const;

/** The colors of a board, from its ground to its strongest ink. */
export interface Theme {
  readonly ground: string;
  readonly faint: string;
  readonly muted: string;
  readonly ink: string;
}

/** A dark theme and a light one. */
export const THEMES = {
  night: { ground: "#0e0f14", faint: "#262833", muted: "#9b9ca8", ink: "#f1ede4" },
  paper: { ground: "#f4efe6", faint: "#e0d9cb", muted: "#6b665f", ink: "#1c1a1f" },
} as const satisfies Record<string, Theme>;

/** How text is set: by default 22 units high, in ink, from the left. */
export interface TextStyle {
  readonly size?: number;
  readonly color?: Color;
  readonly title?: boolean;
  readonly align?: CanvasTextAlign;
  /** A line wider than this is cut short with an ellipsis. */
  readonly room?: number;
}

/** How a shape is drawn: filled, or outlined if it has a `line` width. */
export interface Pen {
  readonly color?: Color;
  readonly line?: number;
}

/** The share of a line that lies left of its place. */
const ALIGNMENTS = { left: 0, start: 0, center: 0.5, right: 1, end: 1 };

const css = (color: Color): string => (typeof color === "string" ? color : toHex(color));

/** Words and simple shapes in stage units, for captions and diagrams. Make one a frame. */
export class Board {
  constructor(
    private readonly p: P5,
    view: View,
    readonly theme: Theme,
  ) {
    p.translate(view.x(0), view.y(0));
    p.scale(view.scale);
    p.strokeJoin(p.ROUND);
    p.strokeCap(p.ROUND);
  }

  /** Draws something partly see-through. */
  faded(opacity: number, draw: () => void): void {
    const context = this.p.drawingContext as CanvasRenderingContext2D;
    const before = context.globalAlpha;
    context.globalAlpha = before * opacity;
    if (opacity > 0.004) draw();
    context.globalAlpha = before;
  }

  /** How wide a line would be. */
  measure(words: string, { size = 22, title }: TextStyle = {}): number {
    const font = `${title ? FACES.title : FACES.text}, sans-serif`;
    // Setting p5's font takes longer than writing a number on a tile.
    if (this.p.textSize() !== size || this.p.textFont() !== font) this.p.textFont(font, size);
    return this.p.fontWidth(words);
  }

  /** Writes one line on the baseline `y`, and gives its width. */
  text(words: string, x: number, y: number, lettering: TextStyle = {}): number {
    const { p } = this;
    const { color = this.theme.ink, align = "left", room = Infinity } = lettering;
    let [line, width] = [words, this.measure(words, lettering)];
    for (let kept = Math.floor((words.length * room) / width); width > room && kept > 0; kept--) {
      line = `${words.slice(0, kept).trimEnd()}…`;
      width = p.fontWidth(line);
    }
    this.#use({ color });
    // p5 would break the line at a line feed.
    p.text(line.replace(/[\r\n\t]/g, " "), x - width * ALIGNMENTS[align], y);
    return width;
  }

  /** Wraps words to a width, on at most `lines` lines, and gives the baseline after the last. */
  paragraph(
    words: string,
    x: number,
    y: number,
    lettering: TextStyle & { readonly room: number },
    lines = 20,
  ): number {
    const wrapped = [""];
    for (const word of words.split(" ")) {
      const longer = `${wrapped.at(-1)} ${word}`.trimStart();
      const fits =
        !wrapped.at(-1) || wrapped.length === lines || this.measure(longer, lettering) <= lettering.room;
      if (fits) wrapped[wrapped.length - 1] = longer;
      else wrapped.push(word);
    }
    const leading = (lettering.size ?? 22) * (lettering.title ? 1.02 : 1.45);
    wrapped.forEach((line, i) => this.text(line, x, y + i * leading, lettering));
    return y + wrapped.length * leading;
  }

  /** A rectangle with rounded corners. */
  box({ left, top, width, height }: Bounds, pen: Pen = {}, corner = Math.min(width, height) / 2): void {
    this.#use(pen).rect(left, top, width, height, corner);
  }

  circle({ x, y }: Point, radius: number, pen: Pen = {}): void {
    this.#use(pen).circle(x, y, 2 * radius);
  }

  /** A line through points, or with no `line` width the shape they enclose. */
  path(points: readonly Point[], pen: Pen): void {
    const p = this.#use(pen);
    p.beginShape();
    for (const { x, y } of points) p.vertex(x, y);
    p.endShape();
  }

  /** Rings a tile, at its node or at any point, so that it stands out on any color. */
  ring(cells: Cells, at: number | Point, line = 3): void {
    const { x, y } = typeof at === "number" ? cellCenter(cells, at) : at;
    const sides = cells.topology === "hex" ? 6 : 4;
    const reach = Math.max(cells.pitch / 2, 5) / Math.cos(Math.PI / sides);
    const corners = Array.from({ length: sides + 1 }, (_, i) => {
      const angle = ((i + 0.5) * TAU) / sides;
      return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
    });
    this.path(corners, { color: this.theme.ground, line: 2.5 * line });
    this.path(corners, { line });
  }

  /** A word on a pill, centered on a point. */
  tag(words: string, { x, y }: Point, { size = 20, color = this.theme.ink }: TextStyle = {}): void {
    const width = Math.min(this.measure(words, { size }), 12 * size) + 1.2 * size;
    this.box({ left: x - width / 2, top: y - 0.8 * size, width, height: 1.6 * size }, { color });
    this.text(words, x, y + 0.36 * size, {
      size,
      color: this.theme.ground,
      align: "center",
      room: 12 * size,
    });
  }

  #use({ color = this.theme.ink, line }: Pen): P5 {
    const { p } = this;
    if (line) {
      p.noFill();
      p.stroke(css(color));
      p.strokeWeight(line);
    } else {
      p.noStroke();
      p.fill(css(color));
    }
    return p;
  }
}
