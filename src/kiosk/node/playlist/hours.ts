const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const DAY = 24 * 60;

/** From and to, in minutes since the day's midnight. Hours that run past midnight end above 1,440. */
export type Span = readonly [from: number, to: number];

/** Opening hours, in local time. */
export interface Hours {
  /** Without one, this machine's. */
  readonly timeZone?: string;
  /** By a day's name, or by a date such as 2027-12-25, which overrides it. Any other day is closed. */
  readonly days: Readonly<Record<string, readonly Span[]>>;
}

const RANGE = /\s*(?:[-–—]|\bto\b)\s*/;

function readDay(word: string): number {
  const day = DAYS.findIndex((name) => word.length >= 3 && name.startsWith(word));
  if (day < 0)
    throw new Error(`"${word}" is not a day. Write mon, tue-fri, daily, or a date such as 2027-12-25.`);
  return day;
}

/** The days that "mon", "tue-fri", "sat, sun", "daily" or "2027-12-25" stands for. */
export function readDays(text: string): string[] {
  return text
    .toLowerCase()
    .split(",")
    .map((part) => part.trim())
    .flatMap((part) => {
      if (part === "daily") return DAYS;
      if (/^\d{4}-\d\d-\d\d$/.test(part)) {
        if (new Date(part).toJSON()?.startsWith(part)) return [part];
        throw new Error(`There is no date ${part}. Write the year, the month and then the day.`);
      }
      if (/^\d/.test(part)) readDay(part);
      const [first, last = first, more] = part.split(RANGE).map(readDay);
      if (more !== undefined) readDay(part);
      return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, i) => DAYS[(first + i) % 7]);
    });
}

function readTime(text: string): number {
  const [, hour, minute, half] = /^(\d\d?)(?:[:.]([0-5]\d))?\s*(am|pm)?$/.exec(text) ?? [];
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  const time = hours * 60 + Number(minute ?? 0);
  // "10-6" could end in the evening or the next morning.
  if (time <= DAY && (half ? Number(hour) <= 12 : minute)) return time;
  throw new Error(`"${text}" is not a clear time of day. Write 18:00 or 6pm.`);
}

/** The spans in "10:00-13:00, 14:00-18:00", "8pm-2am" or "closed". */
export function readSpans(text: string): Span[] {
  if (text.trim().toLowerCase() === "closed") return [];
  return text.split(",").map((part) => {
    const ends = part.trim().toLowerCase().split(RANGE);
    if (ends.length !== 2)
      throw new Error(`Hours are written as 10:00-18:00 or closed, not "${part.trim()}".`);
    const [from, to] = ends.map(readTime);
    if (from === to) throw new Error(`"${part.trim()}" has no length. For the whole day, write 00:00-24:00.`);
    // Written this way, it is more often an afternoon than a night.
    if (to < from && from <= DAY / 2 && /^\d[:.]\d\d$/.test(ends[1]))
      throw new Error(
        `"${part.trim()}" may end at night or by day. Write 06:00 for the morning, or 18:00 for the evening.`,
      );
    return [from, to > from ? to : to + DAY];
  });
}

/** A time zone's name, checked. */
export function readTimeZone(name: string): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    throw new Error(`"${name}" is not a time zone. Write one such as Europe/Berlin or America/New_York.`);
  }
}

const MINUTE = 60_000;

/** Reads the local clock at any instant, as minutes since 1970 on that clock. */
function wallClock(timeZone?: string): (instant: number) => number {
  const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  return (instant) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(instant)) ?? [];
    return Math.floor(instant / MINUTE) + (sign === "-" ? -1 : 1) * (60 * Number(hours) + Number(minutes));
  };
}

/** Makes a test of whether the show is open at an instant, in milliseconds since 1970. */
export function openingTest({ timeZone, days }: Hours): (instant: number) => boolean {
  const wallAt = wallClock(timeZone);
  return (instant) => {
    // When the clocks go back, time stands still until they catch up: a show that has closed stays closed.
    let now = wallAt(instant);
    if (now - wallAt(instant - 120 * MINUTE) < 120)
      for (let ago = 1; ago <= 120; ago++) now = Math.max(now, wallAt(instant - ago * MINUTE));
    const today = Math.floor(now / DAY);
    return [today - 1, today].some((day) => {
      const date = new Date(day * DAY * MINUTE);
      const spans = days[date.toJSON().slice(0, 10)] ?? days[DAYS[(date.getUTCDay() + 6) % 7]] ?? [];
      return spans.some(([from, to]) => now - day * DAY >= from && now - day * DAY < to);
    });
  };
}
