import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { TICK_RATE } from "../../src/sketch/clock.ts";
import { LFOS } from "../../src/composition/modulators/lfo.ts";
import { SOUND_ROUTES } from "../../src/composition/modulators/sound.ts";

const [KiB, MiB] = [1 << 10, 1 << 20];

/** A constant's value, read from its declaration: most are private, and many are in files that need a page. */
function constant(file, name) {
  const source = readFileSync(`${file.startsWith("sketches") ? "" : "src/"}${file}.ts`, "utf8");
  const [declaration] = new RegExp(String.raw`const (?:${name}|\[[^\]]*\b${name}\b[^\]]*\]) = [^;]*`).exec(
    source,
  );
  return runInNewContext(`${declaration.replace(" as const", "")}; ${name}`, { TICK_RATE });
}

const megabytes = constant("media/import/limits", "MAX_MEGABYTES");
const table = constant("sources/table/table", "TABLE_LIMITS");
const piece = constant("sketches/table/study", "LIMITS");
const som = constant("som/options", "LIMITS");
const each = (file, ...names) => names.map((name) => constant(file, name));

const IN_THE_CODE = {
  "A picture": [constant("media/import/limits", "MAX_MEGAPIXELS"), megabytes.picture],
  "A picture's working pixels": each("sources/picture", "WORKING_SIZE"),
  "An SVG": [megabytes.drawing],
  "A font": [megabytes.font],
  "A scene": each("formats/scene/scene-file", "MAX_SCENE_BYTES", "MAX_MANIFEST_BYTES").map(
    (bytes) => bytes / MiB,
  ),
  "A playlist": [constant("kiosk/node/playlist/playlist", "MAX_BYTES") / KiB],
  "MIDI mappings": [constant("formats/mappings", "MAX_MAPPINGS_BYTES") / MiB],
  "A watched folder": [
    constant("kiosk/node/folder-poller", "MAX_WATCHED"),
    constant("kiosk/node/folder-poller", "MAX_BYTES") / MiB,
  ],
  "A soundtrack in the studio": each("studio/export/sound", "MAX_MINUTES"),
  "A table for `train` or `classify`": [table.bytes / 1e6, table.lines, table.columns, table.cells],
  "Its map": each("cli/tables", "MAX_GRID"),
  "Its plot": each("tables/plot", "MAX_PLANES"),
  "A table in the `table` piece": [piece.bytes / 1e6, piece.columns, piece.numbers],
  "A frame": each("render/shot", "MIN_SIDE", "MAX_SIDE"),
  "A video": [constant("render/shot", "MAX_SECONDS") / 3600, constant("render/shot", "MAX_FPS")],
  "A GIF": [
    constant("export/formats", "MAX_GIF_FPS"),
    constant("studio/export/video-formats", "MAX_GIF_PIXELS") / 1e6,
  ],
  "A print": [
    constant("export/paper", "MAX_PRINT_SIDE"),
    constant("export/paper", "MAX_PRINT_PIXELS") / 1e6,
    constant("export/paper", "MAX_DPI"),
  ],
  "An SVG page": each("export/paper", "MIN_PAPER", "MAX_PAPER"),
  Cues: each("composition/cue", "CUES"),
  "Pictures in the bin": each("composition/globals", "BIN_SIZE"),
  LFOs: [LFOS.length],
  "Sound routes": [SOUND_ROUTES.length],
  "A crossfade": each("composition/cue", "MAX_CROSSFADE"),
  "The timeline": [
    constant("composition/modulators/keyframes", "MAX_TIMELINE_SECONDS") / 3600,
    constant("composition/modulators/keyframes", "MAX_KEYFRAMES"),
  ],
  "A text parameter": each("sketch/params/param", "MAX_TEXT"),
  "OSC bundles": [
    constant("inputs/osc/node/packet", "MAX_DEPTH"),
    constant("inputs/osc/node/relay", "MAX_WAIT_MS") / 1000,
    constant("inputs/osc/node/relay", "MAX_WAITING"),
  ],
  Undo: [
    ...each("live/commands/history", "MAX_CHANGES", "MAX_STATES"),
    constant("live/commands/history", "MAX_BYTES") / MiB,
  ],
  Autosaves: each("server/work/prune", "KEPT_AUTOSAVES", "KEPT_DAYS"),
  "A scene whose trained map no longer fits its piece": [
    constant("formats/scene/resume", "MAX_REPLAY") / TICK_RATE,
  ],
  Nodes: [som.nodes],
  Dimensions: [som.dimensions],
  "Weights (nodes × dimensions)": [som.weights],
  "Rows × dimensions in one call": [som.values],
  "A value": [som.magnitude],
};

test("the manual's limits are those in the code", () => {
  // The GPU's limits mostly come from its adapter.
  const [page] = readFileSync("docs/limits.md", "utf8").split("## The GPU");
  const rows = [...page.matchAll(/^\| (?!What |-)(.+?) +\| (.+)\|$/gm)];
  const numbersIn = (text) => text.match(/\d[\d,e]*/g).map((digits) => Number(digits.replaceAll(",", "")));
  expect(Object.fromEntries(rows.map(([, what, limit]) => [what, numbersIn(limit)]))).toEqual(IN_THE_CODE);
});
