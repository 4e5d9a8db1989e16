import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { BROWSER, FFMPEG, needProgram } from "../../src/server/programs.ts";
import { SMALL, workshop } from "../helpers/render.js";
import { decodeFrames, probe } from "../helpers/video.js";

const GOOD = "an earlier render";

/** A workshop whose output is already there, with stand-ins for programs. */
function withEarlier(name) {
  const shop = workshop();
  writeFileSync(shop.path(name), GOOD);
  const script = (file, text) => {
    writeFileSync(shop.path(file), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
    return shop.path(file);
  };
  const parts = () =>
    readdirSync(shop.cwd, { recursive: true }).filter((file) => /\.parts-\w+\/\d+-\d+$/.test(file));
  const firstPart = () =>
    expect.poll(() => parts().length, { timeout: 200_000, interval: 10 }).toBeGreaterThan(0);
  const failsWith = async (running, message) => {
    const { code, stderr } = await running;
    expect(stderr).toMatch(message);
    expect(code).toBe(1);
    expect(readFileSync(shop.path(name), "utf8")).toBe(GOOD);
  };
  return { ...shop, script, firstPart, failsWith };
}

test.each([
  ["--source red.png", "red.png", "red.png"],
  ["--source frames/007.png", "frames/%03d.png", "frames/007.png"],
  ["--folder show --source media/red.png", "show/media/red.png", "show/media/red.png"],
])("the picture of %s is not replaced by %s", async (flags, output, input) => {
  const { path, start } = workshop();
  const picture = readFileSync(path("red.png"));
  mkdirSync(dirname(path(input)), { recursive: true });
  writeFileSync(path(input), picture);
  expect((await start(`${SMALL} ${flags} -o ${output}`)).stderr).toContain(`"${input}" is also an input`);
  expect(readFileSync(path(input))).toEqual(picture);
});

describe.skipIf(process.platform === "win32")("an earlier file stays as it was", () => {
  test("through an interruption, and the same command then resumes to the same frames", async () => {
    const { cwd, path, start, render, firstPart, failsWith } = withEarlier("a.mov");
    const flags = `${SMALL} --fps 2 --seconds 24 --jobs 1 --codec hap`;
    const running = start(`${flags} -o a.mov`);
    await firstPart();
    running.child.kill("SIGINT");
    await failsWith(running, /Interrupted.*same command to resume/s);

    const [said] = await Promise.all([render(`${flags} -o a.mov`), render(`${flags} -o straight.mov`)]);
    expect(said).toMatch(/Resuming: \d+ of 48 frames/);
    expect(
      Buffer.concat(decodeFrames(path("a.mov"))).equals(Buffer.concat(decodeFrames(path("straight.mov")))),
    ).toBe(true);
    expect(readdirSync(cwd).sort()).toEqual(["a.mov", "red.png", "straight.mov"]);
  });

  test("when the browser dies, and other settings do not pick up its parts", async () => {
    const { path, start, render, script, firstPart, failsWith } = withEarlier("a.mp4");
    const browser = script("browser", `echo $$ > pid\nexec "${needProgram(BROWSER, "Testing")}" "$@"`);
    const flags = `${SMALL} --fps 1 --seconds 40 --jobs 1 -o a.mp4`;
    const running = start(flags, [], { SOMSCAPE_BROWSER: browser });
    await firstPart();
    process.kill(Number(readFileSync(path("pid"))), "SIGKILL");
    await failsWith(running, "The browser died");

    expect(await render(`${flags} --seed 2`)).not.toContain("Resuming");
    expect(probe(path("a.mp4")).video.nb_read_frames).toBe("40");
  });

  test.each([
    ["fails", 'echo "no more codec" >&2; exit 1', "ffmpeg failed: no more codec"],
    ["ends well without writing", "cat > /dev/null", /is not a video|no such file/],
    [
      "finds the disk full",
      'echo "av_interleaved_write_frame(): No space left on device" >&2',
      /a.mov": the disk is full/,
    ],
  ])("when the encoder %s", async (_, act, message) => {
    const { cwd, start, script, failsWith } = withEarlier("a.mov");
    const ffmpeg = script(
      "ffmpeg",
      `[ "$2" = -encoders ] && exec "${needProgram(FFMPEG, "Testing")}" "$@"\n${act}`,
    );
    await failsWith(start(`${SMALL} --seconds 1 -o a.mov`, [], { SOMSCAPE_FFMPEG: ffmpeg }), message);
    expect(readdirSync(cwd).sort()).toEqual(["a.mov", "ffmpeg", "red.png"]);
  });
});
