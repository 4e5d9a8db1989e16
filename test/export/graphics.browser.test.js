import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mayHaveGpu } from "../../src/server/graphics.ts";
import { BROWSER, findProgram } from "../../src/server/programs.ts";
import { SMALL, workshop } from "../helpers/render.js";
import { decodeFrames, difference } from "../helpers/video.js";

const hasMesa = existsSync("/usr/share/glvnd/egl_vendor.d/50_mesa.json");
const STILL = `${SMALL} --at 0.5`;

test.runIf(hasMesa && !mayHaveGpu())(
  "with no GPU it takes llvmpipe, and SwiftShader if that is broken",
  async () => {
    const { path, render } = workshop();
    expect(await render(`${STILL} -o a.png`)).toContain("with Mesa's llvmpipe.");
    const broken = { __EGL_VENDOR_LIBRARY_FILENAMES: path("missing.json") };
    expect(await render(`${STILL} -o b.png`, [], broken)).toContain("with SwiftShader.");
    expect(difference(decodeFrames(path("a.png"))[0], decodeFrames(path("b.png"))[0])).toBeLessThan(3);
  },
);

test("a flag for the browser can choose the graphics", async () => {
  const flag = "--browser-flag=--use-angle=swiftshader";
  expect(await workshop().render(`${STILL} ${flag} -o a.png`)).toContain("with SwiftShader.");
});

test.runIf(process.platform !== "win32")("a browser that cannot draw is refused", async () => {
  const { path, start } = workshop();
  writeFileSync(path("browser"), `#!/bin/sh\nexec "${findProgram(BROWSER)}" "$@" --disable-3d-apis\n`);
  chmodSync(path("browser"), 0o755);
  const { code, stderr } = await start(`${STILL} -o a.png`, [], { SOMSCAPE_BROWSER: path("browser") });
  expect([code, stderr]).toEqual([1, expect.stringContaining("cannot draw with WebGL 2")]);
});
