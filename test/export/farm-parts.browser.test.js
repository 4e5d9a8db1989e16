import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { SMALL, workshop } from "../helpers/render.js";
import { probe } from "../helpers/video.js";

/** Stands in for GNU Parallel, on this machine. The first time, job 0 gets SwiftShader and job 1's part is cut short. */
const PARALLEL = `#!/bin/sh
for job in *.job; do
  part="\${job%.job}.part" flag=
  [ -e "$part" ] && continue
  [ ! -e tried ] && [ "$job" = 0.job ] && flag=--browser-flag=--use-angle=swiftshader
  "${process.execPath}" "${join(PACKAGE_ROOT, "dist/cli.js")}" part -q "$job" $flag && echo "$job" >> ../done
done
[ -e tried ] || echo cut > 1.part
touch tried
`;

test.skipIf(process.platform === "win32")(
  "a farm makes again a damaged part, and one drawn by other graphics than most",
  async () => {
    const { path, render } = workshop();
    writeFileSync(path("parallel"), PARALLEL, { mode: 0o755 });
    const env = { SOMSCAPE_PARALLEL: path("parallel") };
    const said = await render(`${SMALL} --fps 4 --seconds 1 --farm here -o a.mp4`, [], env);
    const again = readFileSync(path("done"), "utf8").trim().split("\n").slice(4);
    expect(again).toEqual(said.includes("SwiftShader") ? ["1.job"] : ["0.job", "1.job"]);
    expect(probe(path("a.mp4")).video.nb_read_frames).toBe("4");
  },
);
