import { quote } from "../../../sources/table/cells.ts";

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const YEAR = /^-?\d{3,4}$/;
/** 1890-07-29, 1890/7/29 or 1890-07, and perhaps a time. */
const YEAR_FIRST = /^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|-(\d\d))(?:[T ](\d\d?):(\d\d)(?::(\d\d))?.*)?$/;
/** 29.07.1890 or 7/29/1890, and perhaps a time. */
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:,? (\d\d?):(\d\d)(?::(\d\d))? ?([ap]m)?)?$/i;
/** 29 July 1890, 29-Jul-1890, July 29, 1890 or July 1890. */
const NAMED = /^(?:(\d\d?)\.?[- ])?([a-z]{3,9})\.?[- ](?:(\d\d?),? )?(\d{4}|\d\d)$/i;

/** A date's year, month, day, hour, minute and second, as far as it has them. */
function partsOf(cell: string, isDayFirst: boolean): (string | number | undefined)[] {
  const [first, last, named] = [YEAR_FIRST, YEAR_LAST, NAMED].map((pattern) => pattern.exec(cell));
  if (first) return [first[1], first[2] ?? first[4], first[3], ...first.slice(5)];
  if (last) {
    const [, a, , b, year, hour = 0, minute, second, half] = last;
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
    return [year, isDayFirst ? b : a, isDayFirst ? a : b, hours, minute, second];
  }
  if (!named) return [];
  return [
    named[4],
    1 + MONTHS.findIndex((name) => name.startsWith(named[2].toLowerCase())),
    named[1] ?? named[3],
  ];
}

/** A date as its year with a fraction, so that a bare year falls among dates. Anything else is NaN. */
function yearOf(cell: string, isDayFirst: boolean): number {
  const given = partsOf(cell, isDayFirst).map((part) => (part === undefined ? part : Number(part)));
  const [year = NaN, month = NaN, day = 1, hour = 0, minute = 0, second = 0] = given;
  if (!(month >= 1 && month <= 12 && day >= 1 && day <= 31)) return NaN;
  return year + (month - 1 + (day - 1 + (hour + (minute + second / 60) / 60) / 24) / 31) / 12;
}

/**
 * A column of dates and years as numbers, or nothing if it is mostly something else. It refuses dates that could be
 * read in two ways, naming the `column`.
 */
export function readDates(cells: readonly string[], column: string): Float64Array | undefined {
  const [byDay, byMonth] = [true, false].map((order) =>
    Float64Array.from(cells, (cell) => yearOf(cell, order)),
  );
  const dated = [...cells.keys()].filter((i) => byDay[i] >= 0 || byMonth[i] >= 0);
  const years = cells.filter((cell) => YEAR.test(cell)).length;
  if (dated.length === 0 || 2 * (dated.length + years) < cells.filter(Boolean).length) return undefined;

  const refuse = (i: number, doubt: string): Error =>
    new Error(`The date ${quote(cells[i])} in ${column} ${doubt}. Write dates as 1890-07-29.`);
  const short = dated.find((i) => (byDay[i] || byMonth[i]) < 100);
  if (short !== undefined) throw refuse(short, "does not say its century");
  const differing = dated.filter((i) => byDay[i] !== byMonth[i]);
  // Those who write dots put the day first.
  const isDayFirst = differing.some((i) => Number.isNaN(byMonth[i]) || cells[i].includes("."));
  if (differing.length > 0 && isDayFirst === differing.some((i) => Number.isNaN(byDay[i])))
    throw refuse(differing[0], "may have its day or its month first");
  return (isDayFirst ? byDay : byMonth).map((year, i) => (YEAR.test(cells[i]) ? Number(cells[i]) : year));
}
