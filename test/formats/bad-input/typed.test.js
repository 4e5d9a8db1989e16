import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { chooseCodec, FORMATS } from "../../../src/export/formats.ts";
import { chooseWriter } from "../../../src/export/node/outputs/index.ts";
import { readRange, readShot } from "../../../src/export/node/options.ts";
import { readEntry } from "../../../src/kiosk/node/playlist/entry.ts";
import { readPlaylist } from "../../../src/kiosk/node/playlist/playlist.ts";
import { Scenes } from "../../../src/kiosk/node/playlist/scenes.ts";
import { readQuery } from "../../../src/studio/controls/url.ts";
import { readPage, readPrint } from "../../../src/export/paper.ts";
import { checkSize } from "../../../src/render/shot.ts";
import { createScene } from "../../../src/sketch/run/scene.ts";
import { globalParams, splitGlobals } from "../../../src/composition/globals.ts";
import { Composition } from "../../../src/composition/composition.ts";
import { readSettings } from "../../../src/server/setting-flags.ts";
import { temporaryFolder } from "../../helpers/command.js";
import { sketches, start } from "../../helpers/sketches.js";
import { blows, check, damaged, expectResultOrCause, scratched, scratches } from "./damage.js";

const PIECES = [
  "0",
  "1",
  "16",
  "1920",
  "9".repeat(30),
  "1e3",
  "0x10",
  "-",
  ".",
  ",",
  "/",
  ":",
  "x",
  "×",
  " ",
  "=",
  "%",
  "#",
  "\n",
];
const WORDS = [
  "mm",
  "in",
  "A3",
  "landscape",
  "4k",
  "hap",
  "speed",
  "true",
  "constructor",
  "__proto__",
  ".png",
  ".mp4",
  "%05d",
  "{}",
  "[]",
];
const typed = fc.array(fc.constantFrom(...PIECES, ...WORDS), { maxLength: 4 }).map((parts) => parts.join(""));
const pair = fc.tuple(typed, fc.constantFrom("x", ":", "/"), typed).map((parts) => parts.join(""));
const number = fc.constantFrom("0", "1", "16", "99999", "9".repeat(30));
const flag = fc.oneof(
  typed,
  pair,
  fc.tuple(number, fc.constantFrom("x", ":", "/"), number).map((parts) => parts.join("")),
);
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

test.each([
  [
    "--size of a film",
    (size) => {
      const shot = readShot({ size });
      checkSize(shot, "A film", FORMATS.x264.sizes);
      return isCount(shot.width * shot.height);
    },
  ],
  ["--size of a print", (size) => isCount(readPrint({ size }).width)],
  ["--size of a drawing", (size) => Number.isFinite(readPage({ size }).width)],
  ["--bleed", (bleed) => isCount(readPrint({ size: "A4", bleed }).bleed)],
  ["--fps", (fps) => isCount(readShot({ fps }).frames)],
  ["--frames", (frames) => Object.values(readRange({ frames }, { frames: 100 })).every(isCount)],
  ["--codec", (codec) => typeof chooseCodec("mov", { codec }) === "string"],
  ["--output", (output) => "render" in chooseWriter({ output })],
])("any %s is usable, or is refused with a cause", async (_flag, isUsable) => {
  await check(
    fc.asyncProperty(flag, async (text) => {
      expect(await expectResultOrCause(() => isUsable(text), /^(?![^]*\b(NaN|Infinity)x)/)).not.toBe(false);
    }),
  );
});

const key = fc.oneof(
  fc.constantFrom("piece", "seed", "preset", "source", "speed", "ink", "look", "kick"),
  fc.constantFrom(...Object.keys(globalParams)),
  typed,
);
const settings = fc.array(fc.tuple(key, fc.oneof(typed, fc.constantFrom("other", "fast", "2"))), {
  maxLength: 2,
});

test("any --set is played, or is refused with a cause", async () => {
  await check(
    fc.asyncProperty(settings, async (pairs) => {
      await expectResultOrCause(() => {
        const [globals, rest] = splitGlobals(readSettings({ set: pairs.map((each) => each.join("=")) }));
        const show = new Composition(start(rest), globals);
        show.step();
      });
    }),
    50,
  );
});

test("any address opens a piece, with a cause for each setting that is left out", async () => {
  await check(
    fc.asyncProperty(settings, typed, async (pairs, tail) => {
      const url = new URL(`http://localhost/?${pairs.map((each) => each.join("=")).join("&")}${tail}`);
      const { settings: usable, problems } = readQuery(sketches, url);
      expect(sketches.has(createScene(sketches, usable).piece)).toBe(true);
      for (const problem of problems) await expectResultOrCause(() => Promise.reject(new Error(problem)));
    }),
  );
});

const PLAYLIST = {
  version: 1,
  title: "Show",
  duration: "5m",
  watch: "drop",
  timezone: "Europe/Berlin",
  hours: { "tue-fri": "10:00-18:00", "2027-12-24": "closed" },
  screen: { mirror: true, size: "640x360", corners: "0 0 1 0 1 1 0 1" },
  play: [
    "counter",
    { piece: "other", preset: "fast", seed: 3, fade: "2s", transition: "black", set: { speed: 2 } },
  ],
};

test("a playlist with wrong contents or stray characters is read, or is refused by name", async () => {
  const folder = temporaryFolder();
  const path = join(folder, "show.yaml");
  const context = {
    sketches,
    folder,
    watch: "pieces",
    keep: () => "kept",
    listed: [],
    scenes: new Scenes(),
    warn() {},
    need() {},
    keepFrames() {},
  };
  const read = async (text) => {
    writeFileSync(path, text);
    const { items } = await readPlaylist(path);
    return Promise.all(items.map((item) => item.typed.within(() => readEntry(item, context))));
  };
  const clean = stringify(PLAYLIST);
  expect(await read(clean)).toHaveLength(2);
  const slip = fc.constantFrom(
    ..."-:?&*!|>[]{}#'\"%@\t\n",
    "\n- ",
    ": ",
    "? ",
    "&a ",
    "*a",
    "!!set ",
    "!!omap ",
    "!!binary ",
  );
  const texts = fc.oneof(
    blows.map((some) => stringify(damaged(PLAYLIST, some))),
    scratches.map((some) => scratched(Buffer.from(clean), some)),
    fc
      .noBias(fc.tuple(fc.nat(clean.length), slip))
      .map(([at, text]) => clean.slice(0, at) + text + clean.slice(at)),
  );
  await check(
    fc.asyncProperty(texts, async (text) => {
      await expectResultOrCause(() => read(text), /^show\.yaml/);
    }),
  );
});
