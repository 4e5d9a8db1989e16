import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../../src/cli/server.ts";

/** The memory of a process and all its descendants, counting shared pages once. Linux only. */
function megabytes(pid) {
  try {
    const own = /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1] / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + megabytes(child), own);
  } catch {
    // It has just ended.
    return 0;
  }
}

/** The most memory that the built `somscape render` takes with these flags, with its browser and ffmpeg. */
export async function peakMegabytes(flags) {
  const child = spawn(process.execPath, [join(PACKAGE_ROOT, "dist/cli.js"), "render", "-q", ...flags], {
    stdio: "inherit",
  });
  let peak = 0;
  const timer = setInterval(() => (peak = Math.max(peak, megabytes(child.pid))), 250);
  const [code] = await once(child, "exit");
  clearInterval(timer);
  if (code !== 0) throw new Error("The render failed.");
  return Math.round(peak);
}
