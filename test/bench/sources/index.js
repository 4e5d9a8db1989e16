// What a tick of each source costs, in processor time: `npm run bench -- sources`.
import { Sources } from "../../../src/sketch/source/sources.ts";
import { Random } from "../../../src/math/random.ts";
import { library } from "../../helpers/library.js";

function now() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Times making the source for each tick's values and drawing `rows` samples, after a warm-up as long. */
function tick(name, valuesAt, rows = 1) {
  const sources = new Sources(library);
  const random = new Random(1);
  let count = 0;
  const run = () => {
    const [first, start] = [count, now()];
    while (now() < start + 700 || count < first + 24)
      sources.at(valuesAt((count % 100) / 1000), count++).samples(random, rows, { position: 1, color: 1 });
    return (now() - start) / (count - first);
  };
  run();
  console.log(`| ${name} | ${run().toPrecision(2)} ms |`);
}

const dark = { "sample.by": "darkness" };
const fractal = { source: "fractal" };
const drifting = { ...fractal, "fractal.drift": 1 };
const deep = { ...fractal, "fractal.power": 2, "fractal.zoom": 150, "fractal.y": 0.11 };

tick("nothing changes", () => ({}));
tick("3,000 rows, evenly", () => ({}), 3000);
tick("3,000 rows, by darkness", () => dark, 3000);
tick("levels fader", (t) => ({ ...dark, "sample.low": t }));
tick("mix fader", (t) => ({ ...dark, "source.second": "camera", "source.mix": 0.1 + t }));
tick("local contrast fader", (t) => ({ ...dark, "sample.local": t }));
tick("drift", () => drifting);
tick("drift, by darkness with local contrast", () => ({ ...drifting, ...dark, "sample.local": 0.5 }));
tick("pan", (t) => ({ ...fractal, "fractal.x": t }));
tick("pan, power 3.4", (t) => ({ ...fractal, "fractal.power": 3.4, "fractal.x": t }));
tick("pan, zoomed 150 times", (t) => ({ ...deep, "fractal.x": t / 100 - 0.045 }));
tick("text size fader", (t) => ({ source: "text", "text.size": 0.7 + t }));
