import type { Font } from "harfbuzzjs";
import { type Contour, outline } from "./outline.ts";
import { isJoined, type TextRun, shape, visualOrder } from "./shape.ts";

/** How lines sit under one another. */
export const ALIGNMENTS = ["center", "left", "right"] as const;

/** Some words, and how they are set. */
export interface Type {
  readonly words: string;
  readonly font: Font;
  readonly align: (typeof ALIGNMENTS)[number];
  /** Room added between letters, in ems. */
  readonly spacing: number;
}

/** From one baseline to the next, and about how tall a line's ink is, in ems. */
const LEADING = 1.05;
const INK = 0.75;
/** Arabic and the Indic scripts reach far above and below the line. */
const JOINED_LEADING = 1.45;

/** Text split at its line breaks, real or typed as \n, with accents composed and single spaces. */
const paragraphsOf = (text: string): string[] =>
  text
    .trim()
    .split(/\r\n?|\n|\\n/)
    .map((paragraph) => paragraph.normalize("NFC").replace(/\s+/g, " ").trim());

const widthOf = (line: readonly TextRun[], spacing: number): number =>
  line.reduce((sum, { width }) => sum + width + spacing, -spacing);

/** How wide one line of text is, in ems. */
export const lineWidth = (text: string, font: Font): number =>
  widthOf(shape(paragraphsOf(text).join(" "), font, 0), 0);

/** The characters in some text that a font has no glyph for, each once. */
export function missingLetters(text: string, font: Font): string[] {
  const letters = new Set(text.normalize("NFC").match(/[^\s\p{Default_Ignorable_Code_Point}]/gu));
  // HarfBuzz can build a letter that the font lacks out of its parts.
  return [...letters].filter((letter) =>
    shape(letter, font, 0).some(({ glyphs }) => glyphs.some(({ id }) => id === 0)),
  );
}

/** Breaks a paragraph at its spaces into lines no wider than `measure`, where they can be. */
function wrap(runs: readonly TextRun[], spacing: number, measure: number): TextRun[][] {
  const lines: TextRun[][] = [[]];
  let width = -spacing;
  runs.forEach((run, i) => {
    let end = i + 1;
    while (run.isSpace && runs[end]?.isSpace === false) end++;
    if (run.isSpace && width + spacing + widthOf(runs.slice(i, end), spacing) > measure) {
      lines.push([]);
      width = -spacing;
    } else {
      lines[lines.length - 1].push(run);
      width += spacing + run.width;
    }
  });
  return lines;
}

/**
 * The outlines of some words, wrapped so that they come out largest in a frame `aspect` times as wide as it is
 * tall. Words with a line break in them break only there.
 */
export function layOut({ words, font, align, spacing }: Type, aspect: number): Contour[] {
  const paragraphs = paragraphsOf(words).map((paragraph) => shape(paragraph, font, spacing));
  const leading = isJoined(words) ? JOINED_LEADING : LEADING;
  const widest = (lines: readonly TextRun[][]): number =>
    Math.max(...lines.map((line) => widthOf(line, spacing)));
  const extent = (lines: readonly TextRun[][]): number =>
    Math.max(widest(lines) / aspect, (lines.length - 1) * leading + INK);

  let lines = paragraphs;
  if (paragraphs.length === 1) {
    for (let measure = 0.95 * widest(lines); measure > 0.5; measure *= 0.95) {
      const tried = wrap(paragraphs[0], spacing, measure);
      if (extent(tried) < extent(lines)) lines = tried;
    }
  }
  return lines.flatMap((line, row) => {
    let left = -widthOf(line, spacing) * { left: 0, center: 0.5, right: 1 }[align];
    return visualOrder(line).flatMap(({ glyphs, width }) => {
      const start = left;
      left += width + spacing;
      return glyphs.flatMap(({ id, x, y }) => outline(font, id, start + x, row * leading + y));
    });
  });
}
