// The time from a fault in the real `somscape show` until it draws again: `npm run bench -- recovery`.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { breakShow, checkpointed, FAULTS, FAULTS_PLAYLIST, skipAhead } from "../../helpers/faults.js";
import { RunningShow } from "../../helpers/show.js";

const cwd = mkdtempSync(join(tmpdir(), "somscape-recovery-"));
writeFileSync(join(cwd, "show.yaml"), stringify(FAULTS_PLAYLIST));
const show = await RunningShow.start(["show.yaml"], { cwd });
try {
  console.log("| Fault | Noticed | Drawing again | Load average |\n| --- | --- | --- | --- |");
  await show.playing();
  for (const [name, fault] of Object.entries(FAULTS)) {
    await checkpointed(show);
    const start = Date.now();
    const logged = await breakShow(show, fault);
    // The log's own times. A lost context is logged once it has been replaced.
    const lines = logged.trim().split("\n");
    const [noticed, back] = [lines[0], lines.at(-1)].map((line) =>
      ((Date.parse(line.split(" ")[0]) - start) / 1000).toFixed(1),
    );
    console.log(`| ${name} | ${noticed} s | ${back} s | ${loadavg()[0].toFixed(0)} |`);
    await skipAhead(show);
  }
} finally {
  await show.stop();
  rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
}
