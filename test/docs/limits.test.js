import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS as PIECE_LIMITS } from "../../sketches/table/open.ts";
import { MAX_GRID } from "../../src/cli/tables.ts";
import { CUES, MAX_CROSSFADE } from "../../src/composition/cue.ts";
import { BIN_SIZE } from "../../src/composition/globals.ts";
import { MAX_KEYFRAMES, MAX_TIMELINE_SECONDS } from "../../src/composition/modulators/keyframes.ts";
import { LFOS } from "../../src/composition/modulators/lfo.ts";
import { SOUND_ROUTES } from "../../src/composition/modulators/sound.ts";
import { MAX_GIF_FPS } from "../../src/export/formats.ts";
import { MAX_DPI, MAX_PAPER, MAX_PRINT_PIXELS, MAX_PRINT_SIDE, MIN_PAPER } from "../../src/export/paper.ts";
import { MAX_MAPPINGS_BYTES } from "../../src/formats/mappings.ts";
import { MAX_REPLAY } from "../../src/formats/scene/resume.ts";
import { MAX_MANIFEST_BYTES, MAX_SCENE_BYTES } from "../../src/formats/scene/scene-file.ts";
import { MAX_DEPTH } from "../../src/inputs/osc/node/packet.ts";
import { MAX_WAITING, MAX_WAIT_MS } from "../../src/inputs/osc/node/relay.ts";
import { MAX_BYTES as MAX_WATCHED_BYTES, MAX_WATCHED } from "../../src/kiosk/node/folder-poller.ts";
import { MAX_BYTES as MAX_PLAYLIST_BYTES } from "../../src/kiosk/node/playlist/playlist.ts";
import { MAX_BYTES as MAX_UNDO_BYTES, MAX_CHANGES, MAX_STATES } from "../../src/live/commands/history.ts";
import { MAX_MEGABYTES, MAX_MEGAPIXELS } from "../../src/media/import/limits.ts";
import { MAX_FPS, MAX_SECONDS, MAX_SIDE, MIN_SIDE } from "../../src/render/shot.ts";
import { KEPT_AUTOSAVES, KEPT_DAYS } from "../../src/server/work/prune.ts";
import { TICK_RATE } from "../../src/sketch/clock.ts";
import { MAX_TEXT } from "../../src/sketch/params/param.ts";
import { LIMITS as SOM_LIMITS } from "../../src/som/options.ts";
import { CLIP_SIDE, MAX_CLIP_SECONDS } from "../../src/sources/clip.ts";
import { MAX_CLIP_SIDE } from "../../src/sources/clip-limits.ts";
import { MAX_WORKS } from "../../src/sources/collection.ts";
import { ORIGINAL_SIZE } from "../../src/sources/original.ts";
import { WORKING_SIZE } from "../../src/sources/picture.ts";
import { TABLE_LIMITS } from "../../src/sources/table/table.ts";
import { MAX_MINUTES } from "../../src/studio/export/sound.ts";
import { MAX_GIF_PIXELS } from "../../src/studio/export/video-formats.ts";
import { MAX_PLANES } from "../../src/tables/plot.ts";

const [KiB, MiB] = [1 << 10, 1 << 20];

const IN_THE_CODE = {
  "A picture": [MAX_MEGAPIXELS, MAX_MEGABYTES.picture],
  "A picture's full-size copy, for close-ups and prints": [ORIGINAL_SIZE],
  "A picture's working pixels": [WORKING_SIZE],
  "An SVG": [MAX_MEGABYTES.drawing],
  "A folder of pictures": [MAX_WORKS],
  "A clip": [MAX_CLIP_SECONDS / 60, MAX_CLIP_SIDE],
  "A clip's working pixels": [CLIP_SIDE],
  "A font": [MAX_MEGABYTES.font],
  "A scene": [MAX_SCENE_BYTES, MAX_MANIFEST_BYTES].map((bytes) => bytes / MiB),
  "A playlist": [MAX_PLAYLIST_BYTES / KiB],
  "MIDI mappings": [MAX_MAPPINGS_BYTES / MiB],
  "A watched folder": [MAX_WATCHED, MAX_WATCHED_BYTES / MiB],
  "A soundtrack in the studio": [MAX_MINUTES],
  "A table for `train` or `classify`": [
    TABLE_LIMITS.bytes / 1e6,
    TABLE_LIMITS.lines,
    TABLE_LIMITS.columns,
    TABLE_LIMITS.cells,
  ],
  "Its map": [MAX_GRID],
  "Its plot": [MAX_PLANES],
  "A table in the `table` piece": [PIECE_LIMITS.bytes / 1e6, PIECE_LIMITS.columns, PIECE_LIMITS.numbers],
  "A frame": [MIN_SIDE, MAX_SIDE],
  "A video": [MAX_SECONDS / 3600, MAX_FPS],
  "A GIF": [MAX_GIF_FPS, MAX_GIF_PIXELS / 1e6],
  "A print": [MAX_PRINT_SIDE, MAX_PRINT_PIXELS / 1e6, MAX_DPI],
  "An SVG page": [MIN_PAPER, MAX_PAPER],
  Cues: [CUES],
  "Pictures in the bin": [BIN_SIZE],
  LFOs: [LFOS.length],
  "Sound routes": [SOUND_ROUTES.length],
  "A crossfade": [MAX_CROSSFADE],
  "The timeline": [MAX_TIMELINE_SECONDS / 3600, MAX_KEYFRAMES],
  "A text parameter": [MAX_TEXT],
  "OSC bundles": [MAX_DEPTH, MAX_WAIT_MS / 1000, MAX_WAITING],
  Undo: [MAX_CHANGES, MAX_STATES, MAX_UNDO_BYTES / MiB],
  Autosaves: [KEPT_AUTOSAVES, KEPT_DAYS],
  "A scene whose trained map no longer fits its piece": [MAX_REPLAY / TICK_RATE],
  Nodes: [SOM_LIMITS.nodes],
  Dimensions: [SOM_LIMITS.dimensions],
  "Weights (nodes × dimensions)": [SOM_LIMITS.weights],
  "Rows × dimensions in one call": [SOM_LIMITS.values],
  "A value": [SOM_LIMITS.magnitude],
};

test("the manual's limits are those in the code", () => {
  // The GPU's limits mostly come from its adapter.
  const [page] = readFileSync("docs/limits.md", "utf8").split("## The GPU");
  const rows = [...page.matchAll(/^\| (?!What |-)(.+?) +\| (.+)\|$/gm)];
  const numbersIn = (text) => text.match(/\d[\d,e]*/g).map((digits) => Number(digits.replaceAll(",", "")));
  expect(Object.fromEntries(rows.map(([, what, limit]) => [what, numbersIn(limit)]))).toEqual(IN_THE_CODE);
});
