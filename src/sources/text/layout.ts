import type { Font, Glyph, PathCommand } from "opentype.js/dist/opentype.mjs";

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

/** A closed outline as x, y, x, y…, in ems, with y downward. */
export type Contour = number[];

/** From one baseline to the next, and about how tall a line's ink is, in ems. */
const LEADING = 1.05;
const INK = 0.75;
/** Straight pieces to a curve. */
const PIECES = 12;
/** What stands for a missing letter, since a font's own stand-in may be blank: a hollow box, and its advance. */
const BOX: readonly Contour[] = [
  [0.05, 0, 0.05, -0.7, 0.55, -0.7, 0.55, 0],
  [0.12, -0.07, 0.48, -0.07, 0.48, -0.63, 0.12, -0.63],
];
const BOX_ADVANCE = 0.6;

/** The characters of some words that can show, with accents joined to their letters. */
function lettersOf(words: string): string[] {
  return Array.from(words.normalize("NFC").replace(/\p{Default_Ignorable_Code_Point}/gu, ""));
}

/** The characters in some words that a font has no glyph for, each once. */
export function missingLetters(words: string, font: Font): string[] {
  return [...new Set(lettersOf(words))].filter(
    (letter) => /\S/.test(letter) && !font.charToGlyphIndex(letter),
  );
}

interface Word {
  readonly glyphs: readonly { glyph: Glyph; x: number }[];
  readonly width: number;
}

function setWord(word: string, font: Font, spacing: number): Word {
  let width = 0;
  let before: Glyph | undefined;
  const glyphs = lettersOf(word).map((letter) => {
    const glyph = font.charToGlyph(letter);
    const x = width + (before ? spacing + font.getKerningValue(before, glyph) / font.unitsPerEm : 0);
    width = x + (glyph.index ? (glyph.advanceWidth ?? 0) / font.unitsPerEm : BOX_ADVANCE);
    before = glyph;
    return { glyph, x };
  });
  return { glyphs, width };
}

/** Joins words into lines no wider than `measure`, where they can be. */
function wrap(words: readonly Word[], space: number, measure: number): { words: Word[]; width: number }[] {
  const lines = [{ words: [] as Word[], width: -space }];
  for (const word of words) {
    let line = lines[lines.length - 1];
    if (line.words.length > 0 && line.width + space + word.width > measure)
      lines.push((line = { words: [], width: -space }));
    line.words.push(word);
    line.width += space + word.width;
  }
  return lines;
}

function flatten(commands: readonly PathCommand[]): Contour[] {
  const contours: Contour[] = [];
  for (const command of commands) {
    if (command.type === "Z") continue;
    if (command.type === "M") contours.push([]);
    const contour = contours[contours.length - 1];
    if (command.type === "Q" || command.type === "C") {
      const second = command.type === "C" ? [command.x2, command.y2] : [];
      const controls = [...contour.slice(-2), command.x1, command.y1, ...second, command.x, command.y];
      for (let piece = 1; piece < PIECES; piece++) {
        // De Casteljau's construction, on x and y at once.
        const points = [...controls];
        for (; points.length > 2; points.length -= 2)
          for (let i = 0; i < points.length - 2; i++)
            points[i] += ((points[i + 2] - points[i]) * piece) / PIECES;
        contour.push(...points);
      }
    }
    contour.push(command.x, command.y);
  }
  return contours;
}

function outline(glyph: Glyph, x: number, y: number): Contour[] {
  if (glyph.index) return flatten(glyph.getPath(x, y, 1).commands);
  return BOX.map((contour) => contour.map((value, i) => value + (i % 2 ? y : x)));
}

/**
 * The outlines of some words, wrapped so that they come out largest in a frame `aspect` times as wide as it is
 * tall. Words with a line break in them, real or typed as \n, break only there.
 */
export function layOut({ words: text, font, align, spacing }: Type, aspect: number): Contour[] {
  const space = 2 * spacing + (font.charToGlyphIndex(" ") ? setWord(" ", font, 0).width : 0.25);
  const paragraphs = text
    .trim()
    .split(/\r\n?|\n|\\n/)
    .map((paragraph) => (paragraph.match(/\S+/g) ?? []).map((word) => setWord(word, font, spacing)));
  const widest = (lines: readonly { width: number }[]): number =>
    Math.max(...lines.map(({ width }) => width));
  const extent = (lines: readonly { width: number }[]): number =>
    Math.max(widest(lines) / aspect, (lines.length - 1) * LEADING + INK);

  let lines = paragraphs.flatMap((words) => wrap(words, space, Infinity));
  if (paragraphs.length === 1) {
    for (let measure = widest(lines); measure > 0.5; measure *= 0.95) {
      const tried = wrap(paragraphs[0], space, measure);
      if (extent(tried) < extent(lines)) lines = tried;
    }
  }
  return lines.flatMap(({ words, width }, row) => {
    let left = -width * { left: 0, center: 0.5, right: 1 }[align];
    return words.flatMap((word) => {
      const start = left;
      left += word.width + space;
      return word.glyphs.flatMap(({ glyph, x }) => outline(glyph, start + x, row * LEADING));
    });
  });
}
