import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { PACKAGE_ROOT } from "../../src/server/server.ts";

/** A new empty folder, removed when the test ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "somscape-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the built command, and resolves to `{ code, stdout, stderr }`. The promise's `child` is the process. */
export function somscape(args, { cwd, env } = {}) {
  let child;
  const ended = new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, SOMSCAPE_WORK: temporaryFolder(), ...env } };
    child = execFile(
      process.execPath,
      [join(PACKAGE_ROOT, "dist/cli.js"), ...args],
      options,
      (error, stdout, stderr) => resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
  onTestFinished(() => void child.kill());
  return Object.assign(ended, { child });
}
