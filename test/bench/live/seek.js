import { closeSync, mkdtempSync, openAsBlob, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sketches } from "../../../sketches/index.ts";
import { Random } from "../../../src/math/random.ts";
import { Run } from "../../../src/sketch/run/run.ts";
import { createScene } from "../../../src/sketch/run/scene.ts";
import { Composition } from "../../../src/composition/composition.ts";
import { takeFileOf } from "../../../src/formats/take/reader.ts";
import { Take } from "../../../src/formats/take/take.ts";
import { TakeWriter } from "../../../src/formats/take/writer.ts";
import { library } from "../../helpers/library.js";
import { quantile } from "./rig.js";

const SEEKS = 60;
const processorMs = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1000;

async function record(path, { light, minutes }) {
  const composition = new Composition(
    new Run(createScene(sketches, { piece: "weave", ...light }), sketches, library),
  );
  const writer = new TakeWriter(composition);
  const file = openSync(path, "w");
  while (composition.tick < minutes * 3600) {
    composition.set({ yarn: 0.5 + 0.3 * Math.sin(composition.tick / 100) });
    const before = processorMs();
    composition.step();
    writer.stepped(processorMs() - before);
    if (composition.tick % 60 > 0) continue;
    await writer.settled();
    for (const bytes of writer.drain()) writeSync(file, bytes);
  }
  closeSync(file);
}

/** Records weave as fast as it will go, with an event on every tick, and then seeks about in the take. */
export async function seek(options) {
  const folder = mkdtempSync(join(tmpdir(), "somscape-"));
  const path = join(folder, "set.take");
  const time = async (work) => {
    const [wall, processor] = [performance.now(), processorMs()];
    const result = await work();
    return { result, wall: performance.now() - wall, processor: processorMs() - processor };
  };
  try {
    await record(path, options);
    const opened = await time(async () => Take.open(takeFileOf(await openAsBlob(path), path)));
    const take = opened.result;
    const replay = await take.play(sketches);
    const random = new Random(1);
    const seeks = [];
    while (seeks.length < SEEKS) seeks.push(await time(() => replay.seek(random.int(take.end))));
    console.log(`${take.end / 3600} minutes in ${Math.round(take.size / 1e6)} MB`);
    for (const clock of ["processor", "wall"]) {
      const [median, worst] = [0.5, 1].map((share) =>
        quantile(
          seeks.map((each) => each[clock]),
          share,
        ).toFixed(0),
      );
      console.log(
        `${clock}: opening ${opened[clock].toFixed(0)} ms; ${SEEKS} seeks: median ${median} ms, worst ${worst} ms`,
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
