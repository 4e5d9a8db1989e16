import { MIN_SIDE, readSize, type Size } from "../render/shot.ts";

/** A still's size and resolution as the artist typed them. */
export interface PageSettings {
  /** Pixels, a paper's name such as `A1` or `A3-landscape`, or lengths such as `50x70cm`. */
  readonly size: string;
  readonly dpi?: number;
  /** A length; a bare number is millimeters. */
  readonly bleed?: string;
}

/** A still in pixels. Its width and height are those inside the trim. */
export interface Print extends Size {
  /** Pixels beyond the trim, on every side. */
  readonly bleed: number;
  readonly dpi?: number;
}

const INCH = 25.4;
const UNITS: Readonly<Record<string, number>> = { mm: 1, cm: 10, m: 1000, in: INCH, '"': INCH };
const PRINT_DPI = 300;
/** What CSS and SVG take a pixel to be. */
const SCREEN_DPI = 96;
export const MAX_DPI = 4800;
export const MAX_PRINT_SIDE = 65_535;
export const MAX_PRINT_PIXELS = 1.2e9;
export const [MIN_PAPER, MAX_PAPER] = [5, 5000];

/** Portrait sizes in millimeters: ISO 216, then the American ones. */
export const PAPERS: Readonly<Record<string, readonly [width: number, height: number]>> = {
  A0: [841, 1189],
  A1: [594, 841],
  A2: [420, 594],
  A3: [297, 420],
  A4: [210, 297],
  A5: [148, 210],
  A6: [105, 148],
  B0: [1000, 1414],
  B1: [707, 1000],
  B2: [500, 707],
  B3: [353, 500],
  B4: [250, 353],
  B5: [176, 250],
  Letter: [215.9, 279.4],
  Legal: [215.9, 355.6],
  Tabloid: [279.4, 431.8],
};

const NUMBER = String.raw`(\d+(?:[.,]\d+)?|\.\d+)`;
const UNIT = `(${Object.keys(UNITS).join("|")})`;
const LENGTHS = new RegExp(String.raw`^${NUMBER}\s*${UNIT}?\s*[x×*]\s*${NUMBER}\s*${UNIT}$`);
const LENGTH = new RegExp(String.raw`^${NUMBER}\s*${UNIT}?$`);

const tidy = (typed: string): string =>
  typed
    .trim()
    .toLowerCase()
    .replace(/inch(es)?|[”″]/g, "in");

function millimeters(number: string, unit: string): number {
  if (/^[1-9]\d*,\d{3}$/.test(number))
    throw new Error(`"${number}" could be thousands or a fraction. Write it without the comma.`);
  return Number(number.replace(",", ".")) * UNITS[unit];
}

/** The millimeters that a size names, unless it names none. */
function readPaper(typed: string): Size | undefined {
  const [, text, turn] = /^(.*?)(?:[\s_:-]*(portrait|landscape))?$/s.exec(tidy(typed))!;
  const [, across, acrossUnit, down, unit] = LENGTHS.exec(text) ?? [];
  const sides = unit
    ? [millimeters(across, acrossUnit ?? unit), millimeters(down, unit)]
    : Object.entries(PAPERS).find(([name]) => name.toLowerCase() === text)?.[1];
  if (!sides) return undefined;
  const [width, height] = turn ? sides.toSorted((a, b) => (turn === "portrait" ? a - b : b - a)) : sides;
  return { width, height };
}

function readPixels(typed: string): Size {
  try {
    return readSize(typed);
  } catch (cause) {
    throw new Error(
      `The size must be pixels (1920x1080, 4k), lengths (500x700mm, 50x70cm, 24x36in) or a paper ` +
        `(${Object.keys(PAPERS).join(", ")}; add -landscape to turn it), not "${typed}".`,
      { cause },
    );
  }
}

function readBleed(typed: string): number {
  const [, number, unit = "mm"] = LENGTH.exec(tidy(typed) || "0") ?? [];
  if (!number) throw new Error(`The bleed must be a length such as 3mm or 0.125in, not "${typed}".`);
  return millimeters(number, unit);
}

/** The pixels of a still. Paper is printed at 300 dpi unless the settings say otherwise. */
export function readPrint({ size, dpi: given, bleed: typed = "" }: PageSettings): Print {
  const paper = readPaper(size);
  const dpi = given ?? (paper && PRINT_DPI);
  const pixels = (length: number): number => Math.round((length / INCH) * (dpi ?? 0));
  const { width, height } = paper
    ? { width: pixels(paper.width), height: pixels(paper.height) }
    : readPixels(size);
  const margin = readBleed(typed);
  if (margin > 0 && !dpi) throw new Error("A bleed is a length, so it needs a paper size or a dpi.");
  const bleed = pixels(margin);

  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  const still = `A still cannot be ${width}x${height}`;
  if (short < MIN_SIDE) throw new Error(`${still}: each side needs at least ${MIN_SIDE} pixels.`);
  if (2 * bleed > short) throw new Error(`A bleed of ${margin} mm is more than half the page.`);
  if (long + 2 * bleed > MAX_PRINT_SIDE || (short + 2 * bleed) * (long + 2 * bleed) > MAX_PRINT_PIXELS) {
    throw new Error(
      `${still}: the limit is ${MAX_PRINT_SIDE} pixels a side and ${MAX_PRINT_PIXELS / 1e6} million in all. ` +
        "Lower the dpi or the size.",
    );
  }
  return { width, height, bleed, dpi };
}

/** The millimeters of a drawing. Pixels count at 96 dpi unless the settings say otherwise. */
export function readPage({ size, dpi = SCREEN_DPI }: PageSettings): Size {
  const toPaper = ({ width, height }: Size): Size => ({
    width: (width * INCH) / dpi,
    height: (height * INCH) / dpi,
  });
  const page = readPaper(size) ?? toPaper(readPixels(size));
  if ([page.width, page.height].every((side) => side >= MIN_PAPER && side <= MAX_PAPER)) return page;
  throw new Error(`A drawing's sides must be from ${MIN_PAPER} to ${MAX_PAPER} mm, which "${size}" is not.`);
}

/** A print's size with its bleed. */
export const outerSize = ({ width, height, bleed }: Print): Size => ({
  width: width + 2 * bleed,
  height: height + 2 * bleed,
});

/** Such as `7016x9933 at 300 dpi`. */
export function describePrint(print: Print): string {
  const { width, height } = outerSize(print);
  const bleed = print.bleed > 0 ? `, with ${print.bleed} pixels of bleed all round` : "";
  return `${width}x${height}${print.dpi ? ` at ${print.dpi} dpi` : ""}${bleed}`;
}
