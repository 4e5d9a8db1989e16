import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { readEntry } from "../../src/kiosk/node/playlist/entry.ts";
import { readDuration, readPlaylist } from "../../src/kiosk/node/playlist/playlist.ts";
import { Scenes } from "../../src/kiosk/node/playlist/scenes.ts";
import { writeMappings } from "../../src/formats/mappings.ts";
import { writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { temporaryFolder } from "../helpers/command.js";

const KNOB = { device: "Knobs", kind: "control", channel: 1, number: 7, target: "master", mode: "jump" };

/** A playlist as `somscape show` reads it, beside a picture and a scene. */
async function read(text) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "show.yaml"), text);
  writeFileSync(join(folder, "café.jpg"), "");
  writeFileSync(join(folder, "knobs.json"), `\ufeff${writeMappings([KNOB])}`);
  const scene = createScene(sketches, { piece: "glass" });
  writeFileSync(join(folder, "a.scene"), writeSceneFile({ scene, media: [] }));
  const { items, title, screen, hours, watch, inputs } = await readPlaylist(join(folder, "show.yaml"));
  const warnings = [];
  const context = {
    sketches,
    folder,
    watch: watch && "pieces",
    keep: () => "kept",
    listed: [],
    need() {},
    keepFrames() {},
    warn: (text) => warnings.push(text),
    inputs,
    scenes: new Scenes(),
  };
  const entries = [];
  for (const item of items) entries.push(await item.typed.within(() => readEntry(item, context)));
  return { title, screen, hours, inputs, entries, warnings };
}

const CLEAN = `version: 1
title: Été
duration: 5m
watch: drop
screen:
  mirror: yes
hours:
  tue-thu: 10:00-18:00
play:
  - weave
  - piece: thread
    source: café.jpg
    seed: 0
    duration: 1m 30s
    transition: black
    set:
      ground: "#c81e3c"
  - scene: a.scene
    fade: 0
`;

test("a playlist gives each entry its own settings, or the playlist's", async () => {
  const open = [[600, 1080]];
  expect(await read(CLEAN)).toMatchObject({
    title: "Été",
    screen: { mirror: true },
    hours: { days: { tuesday: open, wednesday: open, thursday: open } },
    entries: [
      { name: "weave", seconds: 300, transition: "crossfade", fade: 4, watched: true },
      {
        settings: { piece: "thread", seed: "0", ground: "#c81e3c" },
        files: { source: { name: "café.jpg", kind: "picture" } },
        seconds: 90,
        transition: "black",
        watched: false,
      },
      { name: "a.scene", scene: "kept", fade: 0, watched: false },
    ],
  });
});

test.each([
  ["Windows line ends and a byte order mark", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["spaces that do not break", CLEAN.replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length))],
  [
    "capitals",
    CLEAN.replace("duration", "Duration").replace("weave", "Weave").replace("tue-thu", "Tuesday to Thu"),
  ],
  ["a dash and a twelve-hour clock", CLEAN.replace("10:00-18:00", "10am – 6 PM")],
  [
    "curly quotes and a backslash",
    CLEAN.replace("café.jpg", "“.\\café.jpg”").replace('"#c81e3c"', "“#c81e3c”"),
  ],
])("%s change nothing", async (_, text) => expect(await read(text)).toEqual(await read(CLEAN)));

test.each([
  ["version: 1", "version: 2", /line 1: .*version 1/],
  ["version: 1\n", "", /starts with "version: 1"/],
  ["duration: 5m", "duration: 5", /line 3: .*Give it a unit/],
  ["duration: 5m", "duration: 1:30", /line 3: .*Give it a unit/],
  ["duration: 5m", "duraton: 5m", /line 3: "duraton" is not known.*duration/],
  ["mirror: yes", "black: 3", /line 6: black must be a number from 0 to 0.25/],
  ["10:00-18:00", "10-6", /line 8: "10" is not a clear time/],
  ["10:00-18:00", "10:00-6:00", /line 8: .*06:00.*18:00/],
  ["10:00-18:00", "closed", /never open/],
  ["tue-thu", "2027-02-30", /line 8: There is no date/],
  ["hours:", "timezone: Berlin\nhours:", /line 7: "Berlin" is not a time zone/],
  ["  - weave", "\t- weave", /line 10: Indent with spaces/],
  ["- weave", "- waeve", /line 10: There is no piece "waeve"/],
  ["café.jpg", "cafe.jpg", /line 11: source takes a picture, and there is no file/],
  ["seed: 0", "nodes: 900", /line 13: .*Parameters go under "set"/],
  ['"#c81e3c"', "#c81e3c", /line 17: .*in quotes/],
  ["a.scene", "set.take", /line 18: A take cannot be shown/],
  ["café.jpg", "live", /line 11: Its source is the camera. Allow that/],
  [
    'ground: "#c81e3c"',
    `cue.1: '{"name":"","seconds":0,"piece":"weave","seed":1,"values":{"source":"live"}}'\n      timeline.keys: '{"cue":[{"at":9,"value":1}]}'`,
    /line 11: Its source is the camera/,
  ],
  ["play:", "inputs:\n  sound: song.wav\nplay:", /line 10: "song.wav" is not a device/],
  ["play:", "inputs:\n  osc: 9000\nplay:", /line 10: .*the --osc flag/],
  ["play:", "inputs:\n  midi: a.scene\nplay:", /line 10: "a.scene" is not a file of MIDI mappings/],
  ["play:", "inputs:\n  midi: gone.json\nplay:", /line 10: Cannot read .*gone.json/],
  ['ground: "#c81e3c"', "sound.1.from: bass", /line 11: sound.1.from must be/],
  ["a.scene", "café.jpg", /line 18: "café.jpg" is not a somscape scene/],
])("%j as %j is refused by its line and cause", async (from, to, message) => {
  await expect(read(CLEAN.replace(from, to))).rejects.toThrow(message);
});

test.each([
  ["45s", 45],
  ["2.5 min", 150],
  ["1 hour 5 minutes", 3900],
  ["1h30m", 5400],
])("%s is %i seconds", (text, seconds) => expect(readDuration(text)).toBe(seconds));

test("a playlist names its devices, and an entry says what sound moves", async () => {
  const { inputs, entries } = await read(`version: 1
inputs:
  sound: Scarlett
  gain: 6
  beat: true
  camera: yes
  midi: knobs.json
play:
  - piece: weave
    preset: lace
    source: live
    set:
      sound.3.target: scatter
`);
  expect(inputs).toEqual({
    sound: "Scarlett",
    gain: 6,
    followBeat: true,
    camera: "default",
    mappings: [KNOB],
  });
  expect(entries).toMatchObject([{ detail: "lace, live", globals: { "sound.3.target": "scatter" } }]);
});

test("a scene that comes round many times is held once", async () => {
  const folder = temporaryFolder();
  const scene = createScene(sketches, { piece: "glass" });
  writeFileSync(join(folder, "a.scene"), writeSceneFile({ scene, media: [] }));
  const kept = new Set();
  const context = {
    sketches,
    folder,
    keep: (file) => kept.add(file),
    listed: [],
    need() {},
    keepFrames() {},
    scenes: new Scenes(),
  };
  for (const seed of ["1", "2", "3"]) await readEntry({ subject: "a.scene", settings: { seed } }, context);
  expect(kept.size).toBe(1);
});

test("an entry that follows sound says so if it will hear none", async () => {
  const text = CLEAN.replace('ground: "#c81e3c"', "sound.3.target: scatter");
  expect((await read(text)).warnings).toEqual([expect.stringMatching(/"thread" is set to follow sound/)]);
  expect((await read(`${text}inputs:\n  sound: default\n`)).warnings).toEqual([]);
});
