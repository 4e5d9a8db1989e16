// Runs the benchmark suites in the folders beside this file, against the built dist/:
//
//   npm run bench                     all of them but the soak, which takes hours
//   npm run bench -- som photo.png    those named; other arguments are left for them in process.argv
import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadConfigFromFile, runnerImport } from "vite";

const entry = (suite) => fileURLToPath(new URL(`${suite}/index.js`, import.meta.url));
const suites = readdirSync(new URL(".", import.meta.url)).filter((name) => existsSync(entry(name)));
const words = process.argv.splice(2);
const chosen =
  words.length > 0 ? suites.filter((name) => words.includes(name)) : suites.filter((name) => name !== "soak");
if (chosen.length === 0) {
  console.error(`Name one or more of the suites (${suites.join(", ")}), or none to run them all.`);
  process.exit(1);
}
process.argv.push(...words.filter((word) => !suites.includes(word)));

// Suites may import the project's TypeScript, so Vite loads them.
const { plugins, resolve, assetsInclude } = (
  await loadConfigFromFile({ command: "serve", mode: "production" })
).config;
for (const suite of chosen) {
  console.log(`\n# ${suite}\n`);
  await runnerImport(entry(suite), { plugins, assetsInclude, resolve: { alias: resolve.alias } });
}
