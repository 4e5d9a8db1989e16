// Turns a paragraph into runs of placed glyphs. A run has one direction and one script, as HarfBuzz requires.

import type { Font } from "harfbuzzjs";
import { shaper } from "./shaper.ts";

/** A glyph and its place in its run, in ems, with y downward. Glyph 0 stands for a letter that the font lacks. */
interface Glyph {
  readonly id: number;
  readonly x: number;
  readonly y: number;
}

/** A word, the part of a word that is in one script and direction, or a space. */
export interface TextRun {
  /** From left to right. */
  readonly glyphs: readonly Glyph[];
  /** With the spacing between its letters, and none after the last. */
  readonly width: number;
  /** Its bidirectional embedding level: odd if it reads from right to left. */
  readonly level: number;
  readonly isSpace: boolean;
}

/** The width of the box that is drawn for a missing letter, and of a space in a font that has none. */
const MISSING_WIDTH = 0.6;
const SPACE_WIDTH = 0.25;

const scripts = (names: string): RegExp[] =>
  names.split(" ").map((name) => new RegExp(`\\p{Script=${name}}`, "u"));
/** Scripts whose letters join or share a headline, which spacing would tear apart. */
const JOINED = scripts("Arabic Syriac Nko Mandaic Adlam Mongolian Devanagari Bengali Gurmukhi Tibetan");
/** A word is split where it goes from one of these to another, or to any other script. */
const SCRIPTS = [...JOINED, ...scripts("Latin Greek Cyrillic Hebrew Han Hiragana Katakana Hangul Thai")];
/** Whether some text is in one of the joined scripts. */
export const isJoined = (text: string): boolean => JOINED.some((script) => script.test(text));
const NO_SCRIPT = /[\p{Script=Common}\p{Script=Inherited}]/u;

/** Off unless a script needs them, so that spacing parts every letter: "fi" is two letters. */
const OPTIONAL_FEATURES = ["liga", "clig", "calt"];
const PLAIN =
  /^[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{Script=Common}\p{Script=Inherited}]*$/u;

/** bidi-js reads UTF-16 units, so a character that takes two is given to it as two of the same bidirectional class. */
const STAND_INS: Readonly<Record<string, string>> = { R: "א", AL: "ا", ON: "!", NSM: "\u0300", BN: "\u200b" };

/** Splits text at spaces and wherever the level or the script changes. */
function itemize(text: string, levels: Uint8Array): { start: number; end: number }[] {
  const items: { start: number; end: number; script?: number }[] = [];
  for (const { 0: letter, index: start } of text.matchAll(/./gsu)) {
    const script = NO_SCRIPT.test(letter) ? undefined : SCRIPTS.findIndex((each) => each.test(letter));
    let item = items.at(-1);
    if (
      !item ||
      letter === " " ||
      text[item.start] === " " ||
      levels[start] !== levels[item.start] ||
      (script ?? item.script) !== (item.script ?? script)
    )
      items.push((item = { start, end: start }));
    item.end = start + letter.length;
    item.script ??= script;
  }
  return items;
}

function shapeRun(
  text: string,
  start: number,
  end: number,
  level: number,
  font: Font,
  spacing: number,
): TextRun {
  const { hb } = shaper();
  const letters = text.slice(start, end);
  const buffer = new hb.Buffer();
  buffer.addText(text, start, end - start);
  buffer.setDirection(level % 2 ? hb.Direction.RTL : hb.Direction.LTR);
  buffer.setFlags(hb.BufferFlag.REMOVE_DEFAULT_IGNORABLES);
  // Left unset, the language would be the machine's own, and so might the glyphs.
  buffer.setLanguage("und");
  buffer.guessSegmentProperties();
  hb.shape(font, buffer, PLAIN.test(letters) ? OPTIONAL_FEATURES.map((tag) => new hb.Feature(tag, 0)) : []);

  const { upem } = font.face;
  const isSpace = letters === " ";
  const between = isJoined(letters) ? 0 : spacing;
  const positions = buffer.getGlyphPositions();
  let width = 0;
  const glyphs = buffer.getGlyphInfos().map(({ codepoint: id, cluster }, i, infos) => {
    const { xAdvance, xOffset, yOffset } = positions[i];
    if (i > 0 && cluster !== infos[i - 1].cluster) width += between;
    const glyph = { id, x: width + xOffset / upem, y: -yOffset / upem };
    width += id ? xAdvance / upem : isSpace ? SPACE_WIDTH : MISSING_WIDTH;
    return glyph;
  });
  return { glyphs: isSpace ? [] : glyphs, width, level, isSpace };
}

/** The runs of a paragraph in reading order. Its only white space must be single spaces. */
export function shape(text: string, font: Font, spacing: number): TextRun[] {
  const { bidi } = shaper();
  const { levels } = bidi.getEmbeddingLevels(
    text.replace(/[\u{10000}-\u{10ffff}]/gu, (letter) =>
      (STAND_INS[bidi.getBidiCharTypeName(letter)] ?? "a").repeat(2),
    ),
  );
  return itemize(text, levels)
    .map(({ start, end }) => shapeRun(text, start, end, levels[start], font, spacing))
    .filter(({ glyphs, isSpace }) => isSpace || glyphs.length > 0);
}

/** A line's runs from left to right, by rule L2 of the Unicode bidirectional algorithm. */
export function visualOrder(line: readonly TextRun[]): TextRun[] {
  const runs = [...line];
  for (let level = Math.max(0, ...runs.map((run) => run.level)); level > 0; level--) {
    for (let start = 0; start < runs.length; start++) {
      let end = start;
      while (runs[end]?.level >= level) end++;
      runs.splice(start, end - start, ...runs.slice(start, end).reverse());
      start = end;
    }
  }
  return runs;
}
