import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sketches } from "../../../sketches/index.ts";
import { Folder } from "../../../src/server/folder/folder.ts";
import { PACKAGE_ROOT } from "../../../src/server/server.ts";
import { gatherSite } from "../../../src/kiosk/node/site/gather.ts";
import { Run } from "../../../src/sketch/run/run.ts";
import { writeSceneFile } from "../../../src/formats/scene/scene-file.ts";
import { createScene } from "../../../src/sketch/run/scene.ts";
import { writeCue } from "../../../src/composition/cue.ts";
import { writeTracks } from "../../../src/composition/modulators/keyframes.ts";
import { captureScene } from "../../../src/formats/scene/capture.ts";
import { Composition } from "../../../src/composition/composition.ts";
import { library } from "../../helpers/library.js";

/** Milliseconds of processor time, for one of `times` goes. */
async function cost(work, times = 1) {
  const before = process.cpuUsage();
  for (let i = 0; i < times; i++) await work(i);
  const { user, system } = process.cpuUsage(before);
  return `${Number(((user + system) / 1000 / times).toPrecision(2))} ms`;
}

const scene = createScene(sketches, { piece: "weave", side: 16 });
const compositionWith = (globals) => new Composition(new Run(scene, sketches, library), globals);

/** Four tracks that share this many keyframes over ten minutes. */
const keyframes = (count, nudge = 0) =>
  writeTracks(
    Object.fromEntries(
      ["fold", "yarn", "heat.level", "master"].map((key) => [
        key,
        Array.from({ length: count / 4 }, (_, i) => ({
          at: Number(((2400 * i) / count + (i === 1 && key === "fold" ? nudge : 0)).toFixed(2)),
          value: 0.3 + (i % 5) / 10,
        })),
      ]),
    ),
  );

async function timeDesk() {
  for (const count of [2, 2, 16]) {
    const cue = (i) =>
      writeCue(
        sketches,
        { ...scene, values: { ...scene.values, fold: (i + 1) / 20 } },
        { name: "", seconds: 2 },
      );
    const composition = compositionWith(
      Object.fromEntries(Array.from({ length: count }, (_, i) => [`cue.${i + 1}`, cue(i)])),
    );
    console.log(
      `${count} cues: going to one ${await cost((i) => composition.set({ cue: (i % count) + 1 }), 500)}`,
    );
  }
  for (const count of [200, 200, 2000]) {
    const composition = compositionWith({
      "timeline.keys": keyframes(count),
      "timeline.length": 600,
      freeze: true,
    });
    const edits = Array.from({ length: 50 }, (_, i) => keyframes(count, i / 100));
    const tick = await cost(() => composition.step(), 5000);
    console.log(
      `${count} keyframes: a tick ${tick}, an edit ${await cost((i) => composition.set({ "timeline.keys": edits[i] }), 50)}`,
    );
  }
}

async function timePlaylists(folder) {
  const pictures = "panda kingfisher terrace astronaut".split(" ");
  const saved = captureScene(compositionWith({ "bin.pictures": pictures.join(" ") }));
  writeFileSync(
    join(folder, "a.scene"),
    writeSceneFile({ ...saved, media: pictures.map((id) => library.get(id)) }),
  );
  for (const count of [10, 10, 100]) {
    const play = Array.from({ length: count }, (_, i) => (i % 2 ? "weave" : { scene: "a.scene", seed: i }));
    writeFileSync(join(folder, "a.yaml"), JSON.stringify({ version: 1, play }));
    let site;
    const time = await cost(async () => (site = await gatherSite(join(folder, "a.yaml"))));
    const bytes = [...site.files.values()].reduce((sum, file) => sum + (file.byteLength ?? 0), 0);
    console.log(`${count} entries, half of them one scene: ${time}, ${(bytes / 1e6).toFixed(1)} MB held`);
  }
}

async function timeFolders(root) {
  execFileSync(process.execPath, [join(PACKAGE_ROOT, "dist/cli.js"), "new", root]);
  const starter = readFileSync(join(root, "sketches/my-piece.js"), "utf8");
  mkdirSync(join(root, "media"), { recursive: true });
  for (const count of [5, 5, 50]) {
    for (let i = 1; i < count; i++) writeFileSync(join(root, `sketches/piece-${i}.js`), starter);
    for (let i = 0; i < 10 * count; i++) writeFileSync(join(root, `media/${i}.jpg`), "");
    const folder = new Folder({ root });
    const first = await cost(() => folder.look());
    console.log(
      `${count} sketches and ${10 * count} pictures: compiling ${first}, each look ${await cost(() => folder.look(), 50)}`,
    );
  }
}

/** What cues, keyframes, playlists and folders cost, at a usual size and at ten times that. The first of each warms up. */
export async function scale() {
  const folder = mkdtempSync(join(tmpdir(), "somscape-bench-"));
  try {
    await timeDesk();
    await timePlaylists(folder);
    await timeFolders(join(folder, "work"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
