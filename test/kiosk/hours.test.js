import { expect, test } from "vitest";
import { openingTest, readDays, readSpans } from "../../src/kiosk/node/playlist/hours.ts";

/** The instants, to the minute, at which a show opens and closes within two days. */
function changes(timeZone, typed, from) {
  const days = Object.entries(typed).flatMap(([key, text]) =>
    readDays(key).map((day) => [day, readSpans(text)]),
  );
  const isOpen = openingTest({ timeZone, days: Object.fromEntries(days) });
  return Array.from({ length: 2 * 1440 }, (_, minute) => Date.parse(from) + minute * 60_000)
    .filter((instant) => isOpen(instant) !== isOpen(instant - 1))
    .map((instant) => `${isOpen(instant) ? "opens" : "closes"} ${new Date(instant).toJSON().slice(5, 16)}`);
}

// In 2027, Berlin goes from UTC+1 to UTC+2 at 01:00 UTC on March 28, and back at 01:00 UTC on October 31.
test.each([
  [
    "past midnight belong to the day they start on",
    "Asia/Kolkata",
    { sun: "20:00-02:00" },
    "2027-01-03",
    ["opens 01-03T14:30", "closes 01-03T20:30"],
  ],
  [
    "keep to the wall clock in spring",
    "Europe/Berlin",
    { daily: "10:00-18:00" },
    "2027-03-27",
    ["opens 03-27T09:00", "closes 03-27T17:00", "opens 03-28T08:00", "closes 03-28T16:00"],
  ],
  [
    "that end in the hour that is skipped end at the jump",
    "Europe/Berlin",
    { sat: "22:00-02:30" },
    "2027-03-27",
    ["opens 03-27T21:00", "closes 03-28T01:00"],
  ],
  [
    "that end in the hour that comes twice end once",
    "Europe/Berlin",
    { sat: "22:00-02:30" },
    "2027-10-30",
    ["opens 10-30T20:00", "closes 10-31T00:30"],
  ],
  [
    "that start in the hour that comes twice start once",
    "Europe/Berlin",
    { sun: "02:30-04:00" },
    "2027-10-30",
    ["opens 10-31T00:30", "closes 10-31T03:00"],
  ],
  [
    "west of Greenwich keep to the wall clock in fall",
    "America/New_York",
    { "sat-sun": "11am-12pm" },
    "2027-11-06",
    ["opens 11-06T15:00", "closes 11-06T16:00", "opens 11-07T16:00", "closes 11-07T17:00"],
  ],
  [
    "for a date go before the day's",
    "UTC",
    { "fri-mon": "10:00-13:00, 14:00-24:00", "2027-12-25": "closed" },
    "2027-12-24T01:00Z",
    ["opens 12-24T10:00", "closes 12-24T13:00", "opens 12-24T14:00", "closes 12-25T00:00"],
  ],
  ["for the whole day never close", "Europe/Berlin", { daily: "00:00-24:00" }, "2027-10-30", []],
])("hours %s", (_, timeZone, typed, from, expected) =>
  expect(changes(timeZone, typed, from)).toEqual(expected),
);
