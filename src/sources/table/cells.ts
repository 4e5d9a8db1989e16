/** The mark between a number's whole part and its fraction. */
export type Decimal = "point" | "comma";

/**
 * What a cell holds. A number is "whole", or needs a decimal "point" or "comma", or reads as "either"
 * with two different values (1.234). A "measure" is a number with a unit, such as 5 kg.
 */
export type CellKind = "missing" | "whole" | Decimal | "either" | "measure" | "word";

const NOT_NAME = /^#(?=.)|[\s_.-]+/g;
const ASCII = /^[ -~]*$/;
const WHOLE = /^[-+]?\d+(?:e[-+]?\d+)?$/i;
const PLAIN = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const WITH_POINT =
  /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const WITH_COMMA = /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?|,\d+)(?:e[-+]?\d+)?$/i;
const EITHER = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
/** With a spreadsheet's errors in any language, such as #DIV/0! and #NV. */
const MISSING = /^(?:|n\/?a|<na>|nan|null|none|\?|\.|--?|–|—|#\S+[!?]|#[nн][/.]?\p{L}\.?)$/iu;
const SIGN = /%|[A-Z]{0,2}\p{Sc}|\b(?:CHF|EUR|GBP|USD|Ft|kr|lei)\b\.?|zł|Kč|руб\.?|[円元]/u;
const MEASURE = /^[-+(<>~]? ?-?\d[\d,' ]{0,24}(?:\.\d+)? ?(?:(?!st|nd|rd|th)°?\p{L}{1,4})?[-)]?$/u;

/** A cell's percent or currency sign, or "". */
export const signOf = (cell: string): string => SIGN.exec(cell.normalize("NFKC"))?.[0] ?? "";

/** A number in ASCII, without its percent or currency sign. Accountants write (5) or 5- for -5, and $- for 0. */
function plain(cell: string): string {
  const text = ASCII.test(cell) ? cell : cell.normalize("NFKC").replace("−", "-").replaceAll("’", "'");
  const bare = text.replace(SIGN, "").trim();
  return bare === "-" ? "0" : bare.replace(/^\( ?(.*?) ?\)$|^(.*\d)-$|^- (.*)/, "-$1$2$3");
}

/** The value of up to 15 digits and one mark, or NaN. It is exact, and three times as quick as a pattern and `Number`. */
function shortNumber(cell: string, mark: string): number {
  let [digits, scale] = [cell.length > 15 || !cell ? NaN : 0, 0];
  for (let i = 0; i < cell.length; i++) {
    const digit = cell.charCodeAt(i) - 48;
    scale *= 10;
    if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
    else if (cell[i] === mark && scale === 0 && i + 1 < cell.length) scale = 1;
    else if (i > 0 || cell[0] !== "-" || cell.length === 1) return NaN;
  }
  return (cell[0] === "-" ? -digits : digits) / (scale || 1);
}

/** Sorts a trimmed cell. */
export function kindOf(cell: string): CellKind {
  if (WHOLE.test(cell)) return "whole";
  if (PLAIN.test(cell)) return EITHER.test(cell) ? "either" : "point";
  if (MISSING.test(cell)) return "missing";
  const text = plain(cell);
  // Countries that put these signs first write a decimal point.
  if (EITHER.test(text)) return /^[-(]?[$£¥₹] ?\d+,/.test(cell) ? "point" : "either";
  const point = WITH_POINT.test(text);
  const comma = WITH_COMMA.test(text);
  if (point || comma) return point && comma ? "whole" : point ? "point" : "comma";
  return MEASURE.test(text) ? "measure" : "word";
}

/** True for a cell that was meant as a number. */
export const isNumeric = (kind: CellKind): boolean => kind !== "missing" && kind !== "word";

/** A cell's number, NaN if it is missing, or undefined if it is no number with this decimal mark. */
export function numberOf(cell: string, decimal: Decimal): number | undefined {
  const short = shortNumber(cell, decimal === "point" ? "." : ",");
  if (!Number.isNaN(short)) return short;
  if (MISSING.test(cell)) return NaN;
  if (decimal === "point" && PLAIN.test(cell)) return Number(cell);
  const text = plain(cell);
  if (decimal === "point") return WITH_POINT.test(text) ? Number(text.replace(/[,' ]/g, "")) : undefined;
  return WITH_COMMA.test(text) ? Number(text.replace(/[.' ]/g, "").replace(",", ".")) : undefined;
}

/** A cell as one line of text, with its accents composed and nothing that a terminal would obey. */
export const textOf = (cell: string): string =>
  (ASCII.test(cell) ? cell : cell.normalize("NFC").replace(/\p{Cc}+/gu, " ")).trim();

/** A name without its case, spaces and punctuation: "Sepal length" is "sepal_length". */
export const fold = (name: string): string => name.toLowerCase().normalize("NFKC").replace(NOT_NAME, "");

/** A cell in quotes, short enough for a message. */
export const quote = (cell: string): string =>
  `"${textOf(cell.length > 40 ? `${cell.slice(0, 39)}…` : cell)}"`;

/** A count and its noun: "1 row", "1,200 rows". */
export const count = (n: number, noun: string): string =>
  `${n.toLocaleString("en-US")} ${noun}${n === 1 ? "" : "s"}`;
