// The live instrument, through the built studio and its output window:
//
//   npm run bench -- live                                  all but the set
//   npm run bench -- live set size=320x180 side=32         the parts named, with these options
//
// size     the output's pixels (1920x1080)
// side     nodes along a side, for every piece that has one (each piece's default)
// minutes  the length of the set, and of the take to seek in (45)
import { changes } from "./changes.js";
import { flood, latency, swap } from "./controls.js";
import { scale } from "./scale.js";
import { seek } from "./seek.js";
import { set } from "./set.js";

const PARTS = { latency, flood, swap, changes, seek, scale, set };
const words = process.argv.slice(2);
const { size = "1920x1080", side, minutes = 45 } = Object.fromEntries(words.map((word) => word.split("=")));
const named = Object.keys(PARTS).filter((name) => words.includes(name));

for (const name of named.length > 0 ? named : Object.keys(PARTS).slice(0, -1)) {
  console.log(`\n## ${name}\n`);
  await PARTS[name]({ size, light: side ? { side } : {}, minutes: Number(minutes) });
}
