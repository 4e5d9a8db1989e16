// What the artist waits for in the studio: `npm run bench -- studio [start] [pictures] [switch] [fractal] [exports] [variations]`.
import { launchBrowser } from "../../../src/server/browser.ts";
import { serve } from "../../../src/server/server.ts";
import { exports, fractal, pictures, switching, variations } from "./actions.js";
import { createRig } from "./rig.js";
import { start } from "./start.js";

const PARTS = { start, pictures, switch: switching, fractal, exports, variations };
const named = Object.keys(PARTS).filter((name) => process.argv.includes(name));
const [served, browser] = await Promise.all([serve(), launchBrowser()]);

try {
  const rig = await createRig(browser, served.url);
  console.log("| Waiting for | Clock, ms | Page's processor time | Software WebGL's |\n| - | - | - | - |");
  for (const name of named.length > 0 ? named : Object.keys(PARTS)) await PARTS[name](rig);
} finally {
  await Promise.all([browser.close(), served.close()]);
}
