/** The mark between a number's whole part and its fraction. */
export type Decimal = "point" | "comma";

/**
 * What a cell holds. A number is "whole", or needs a decimal "point" or "comma", or reads as "either"
 * with two different values (1.234). A "measure" is a number with a unit or a currency sign.
 */
export type Kind = "missing" | "whole" | Decimal | "either" | "measure" | "word";

const [MINUS, POINT, COMMA, ZERO] = Array.from("-.,0", (letter) => letter.charCodeAt(0));
const ASCII = /^[ -~]*$/;
const WHOLE = /^[-+]?\d+(?:e[-+]?\d+)?$/i;
const PLAIN = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const WITH_POINT = /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const WITH_COMMA = /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?|,\d+)(?:e[-+]?\d+)?$/i;
const EITHER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const MISSING = /^(?:|na|n\/a|#n\/a|nan|null|\?|-|–|—)$/i;
const MEASURE =
  /^[-+(<>~]?\p{Sc}? ?-?\d[\d,' ]{0,24}(?:\.\d+)? ?(?:\p{Sc}|%|(?!st|nd|rd|th)°?\p{L}{1,4})?[-)]?$/u;

/** Full-width digits, typographic signs and the spaces that group thousands, as their plain forms. */
const plain = (cell: string): string =>
  ASCII.test(cell) ? cell : cell.normalize("NFKC").replace("−", "-").replaceAll("’", "'");

/**
 * The value of a sign, digits and one mark, or NaN for any other cell. Nearly every cell is such, and this takes a
 * third of the time of a pattern and `Number`. With 15 digits at most both terms are exact, so it rounds as they do.
 */
function shortNumber(cell: string, mark: number): number {
  const negative = cell.charCodeAt(0) === MINUS;
  let [digits, scale] = [0, 0];
  if (cell.length > 15 || cell.length === Number(negative)) return NaN;
  for (let i = Number(negative); i < cell.length; i++) {
    const code = cell.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = 10 * digits + code - ZERO;
      scale *= 10;
    } else if (code === mark && scale === 0 && i + 1 < cell.length) scale = 1;
    else return NaN;
  }
  return (negative ? -digits : digits) / (scale || 1);
}

/** Sorts a trimmed cell. */
export function kindOf(cell: string): Kind {
  if (WHOLE.test(cell)) return "whole";
  if (PLAIN.test(cell)) return EITHER.test(cell) ? "either" : "point";
  if (MISSING.test(cell)) return "missing";
  const text = plain(cell);
  if (EITHER.test(text)) return "either";
  const point = WITH_POINT.test(text);
  const comma = WITH_COMMA.test(text);
  if (point || comma) return point && comma ? "whole" : point ? "point" : "comma";
  return MEASURE.test(text) ? "measure" : "word";
}

/** True for a cell that was meant as a number. */
export const isNumeric = (kind: Kind): boolean => kind !== "missing" && kind !== "word";

/** A cell's number, NaN if it is missing, or undefined if it is no number with this decimal mark. */
export function numberOf(cell: string, decimal: Decimal): number | undefined {
  const short = shortNumber(cell, decimal === "point" ? POINT : COMMA);
  if (!Number.isNaN(short)) return short;
  if ((decimal === "point" ? PLAIN : WHOLE).test(cell)) return Number(cell);
  if (MISSING.test(cell)) return NaN;
  const text = plain(cell);
  if (decimal === "point") return WITH_POINT.test(text) ? Number(text.replace(/[,' ]/g, "")) : undefined;
  return WITH_COMMA.test(text) ? Number(text.replace(/[.' ]/g, "").replace(",", ".")) : undefined;
}

/** A cell as one line of text, with its accents composed and nothing that a terminal would obey. */
export const textOf = (cell: string): string =>
  (ASCII.test(cell) ? cell : cell.normalize("NFC").replace(/\p{Cc}+/gu, " ")).trim();

/** A name without its case, spaces and punctuation: "Sepal length" is "sepal_length". */
export const fold = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.-]+/g, "");

/** A cell in quotes, short enough for a message. */
export const quote = (cell: string): string =>
  `"${textOf(cell.length > 40 ? `${cell.slice(0, 39)}…` : cell)}"`;

/** A count and its noun: "1 row", "1,200 rows". */
export const count = (n: number, noun: string): string =>
  `${n.toLocaleString("en-US")} ${noun}${n === 1 ? "" : "s"}`;
