import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { BROWSER, FFMPEG, findProgram, installCommands, needProgram } from "../../src/server/programs.ts";
import { PACKAGE_ROOT } from "../../src/server/server.ts";

const changed = (file) => statSync(join(PACKAGE_ROOT, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function buildIfStale() {
  const top = readdirSync(PACKAGE_ROOT);
  const nested = ["src", "sketches", "media"]
    .filter((folder) => top.includes(folder))
    .flatMap((folder) =>
      readdirSync(join(PACKAGE_ROOT, folder), { recursive: true }).map((file) => join(folder, file)),
    );
  const sources = [...top.filter((file) => /\.(html|ts|json)$/.test(file)), ...nested];
  if (Math.max(...sources.map(changed)) < changed("dist/cli.js")) return;
  execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build", "--logLevel", "warn"], {
    cwd: PACKAGE_ROOT,
    stdio: "inherit",
    env: { ...process.env, NODE_ENV: "production" },
  });
}

async function agrees(question) {
  if (!process.stdin.isTTY || process.env.CI) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} [y/N] `);
  terminal.close();
  return /^y/i.test(answer.trim());
}

async function installIfMissing(program) {
  if (findProgram(program)) return;
  const commands = installCommands(program);
  const shown = commands.map((command) => command.join(" ")).join(" && ");
  if (shown && (await agrees(`The tests need ${program.title}. Run ${shown}?`))) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    for (const [name, ...args] of commands) execFileSync(name, args, { stdio: "inherit", env });
  }
  needProgram(program, "Testing");
}

export default async function setup() {
  await installIfMissing(BROWSER);
  await installIfMissing(FFMPEG);
  buildIfStale();
}
