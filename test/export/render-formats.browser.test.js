import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ffmpegArgs, FORMATS } from "../../src/export/formats.ts";
import { FFMPEG, needProgram } from "../../src/server/programs.ts";
import { FLAT, RED, SMALL, workshop } from "../helpers/render.js";
import { decodeFrames, meanColor, probe } from "../helpers/video.js";

const ffmpeg = needProgram(FFMPEG, "Testing");
const REC_709 = { color_primaries: "bt709", color_transfer: "iec61966-2-1", color_space: "bt709" };
const STUDIO_RANGE = { ...REC_709, color_range: "tv" };

// At 2.5 frames a second these 12 frames are two parts, so each codec's joining is tried too.
const TWO_PARTS = "--fps 2.5 --seconds 4.8";

test.each([
  ["a.mp4", "", { codec_name: "h264", pix_fmt: "yuv420p", ...STUDIO_RANGE }],
  ["a.webm", "", { codec_name: "vp9", pix_fmt: "yuv420p", ...STUDIO_RANGE }],
  ["a.mp4", " --codec hevc", { profile: "Main 10", codec_tag_string: "hvc1", ...STUDIO_RANGE }],
  ["a.mov", " --codec prores", { codec_tag_string: "apch", pix_fmt: "yuv422p10le", ...STUDIO_RANGE }],
  ["a.mov", " --codec hap", { codec_tag_string: "HapY", ...REC_709 }],
  ["a.gif", "", { codec_name: "gif" }],
])("%s%s has every frame, true tags and a flat color within 3 levels", async (name, codec, stream) => {
  const { cwd, path, render } = workshop();
  expect(await render(`${FLAT} ${TWO_PARTS} -q -o ${name}${codec}`)).toBe("");
  const { video, format } = probe(path(name));
  expect(video).toMatchObject({
    ...stream,
    width: 96,
    height: 64,
    nb_read_frames: "12",
    r_frame_rate: "5/2",
  });
  expect(Number(format.duration)).toBeCloseTo(4.8, 2);
  for (const frame of decodeFrames(path(name))) {
    for (const [i, level] of RED.entries())
      expect(Math.abs(meanColor(frame)[i] - level)).toBeLessThanOrEqual(3);
  }
  expect(readdirSync(cwd).sort()).toEqual([name, "red.png"]);
});

test("a player's MP4 has a constant bitrate, its index first, 59.94 frames/s and a soundtrack of its own length", async () => {
  const { path, render } = workshop();
  execFileSync(ffmpeg, ["-v", "error", "-f", "lavfi", "-i", "sine=440:duration=0.5", path("tone.wav")]);
  await render(`${FLAT} --codec cbr --bitrate 2 --fps 59.94 --seconds 1 --audio tone.wav -o a.mp4`);
  const { video, audio } = probe(path("a.mp4"));
  expect(video).toMatchObject({ nb_read_frames: "60", avg_frame_rate: "60000/1001", ...STUDIO_RANGE });
  expect(video.bit_rate / 2e6).toBeGreaterThan(0.9);
  expect(video.bit_rate / 2e6).toBeLessThan(1.1);
  expect(audio.codec_name).toBe("aac");
  expect(Number(audio.duration)).toBeCloseTo(1, 1);
  const bytes = readFileSync(path("a.mp4"));
  expect(bytes.indexOf("moov")).toBeLessThan(bytes.indexOf("mdat"));

  const sound = execFileSync(ffmpeg, ["-v", "error", "-i", path("a.mp4"), "-f", "s8", "-"]);
  const loudness = (second) =>
    Math.max(...new Int8Array(sound.subarray(48_000 * second, 48_000 * second + 500)));
  expect([loudness(0.25) > 10, loudness(0.75)]).toEqual([true, 0]);
});

test("HEVC keeps to a bitrate, and a player's 4K has the 30 to 40 Mbit/s that BrightSign advises", () => {
  const encode = (codec, shot, bitrate) => {
    const file = workshop().path("a.mp4");
    const { input } = FORMATS[codec].ffmpeg;
    const noise = `testsrc2=${shot.width}x${shot.height},noise=alls=40:allf=t,format=${input}`;
    const args = ffmpegArgs(FORMATS[codec], shot, bitrate);
    const flags = [...args.slice(args.indexOf("-c:v")), "-frames:v", String(shot.frames), file];
    execFileSync(ffmpeg, ["-v", "error", "-f", "lavfi", "-i", noise, ...flags]);
    return probe(file).video.bit_rate / 1e6;
  };
  expect(encode("hevc", { width: 128, height: 96, fps: 25, frames: 100 }, 0.5e6)).toBeCloseTo(0.5, 1);
  expect(FORMATS.cbr.ffmpeg.flags({ width: 3840, height: 2160, fps: 60 })).toMatch(/-maxrate 3\d{7} /);
});

test("ProRes 4444 keeps a clear ground clear", async () => {
  const { path, render } = workshop();
  await render(
    `${SMALL} --source red.png --set frame.fit=fit --set frame.margin=0.2 --seconds 0.1 --at 2 --codec prores --transparent -o a.mov`,
  );
  expect(probe(path("a.mov")).video.codec_tag_string).toBe("ap4h");
  const alphas = decodeFrames(path("a.mov"))[0].filter((_, i) => i % 4 === 3);
  expect([alphas[0], Math.max(...alphas)]).toEqual([0, 255]);
});

test.each([
  ["--size 101x75 -o a.mp4", "nearest size that works is 102x76"],
  ["--size 1922x1080 --codec hap -o a.mov", "nearest size that works is 1924x1080"],
  ["--codec prores -o a.mp4", "goes in a .mov file"],
  ["--transparent -o a.mp4", "has no transparency"],
  ["--fps 60 -o a.gif", "Use --fps 50"],
  ["--loop -o a.png", "--loop does not apply"],
  ["--seconds 1 --frames 20:40 -o a.mp4", "past the end of the whole, which is 0:30"],
  ["--audio red.png -o a.mp4", 'Cannot use "red.png" as the soundtrack'],
  ["--source red.png -o red.png", "is also an input"],
  ["--source gone.jpg -o a.mp4", 'Cannot read "gone.jpg": there is no such file'],
  ["-o a.avi", "must end in one of .mp4"],
])("%s is refused, and leaves nothing behind", async (flags, message) => {
  const { cwd, start } = workshop();
  const { code, stderr } = await start(`weave ${flags}`);
  expect(stderr).toContain(message);
  expect(code).toBe(1);
  expect(readdirSync(cwd)).toEqual(["red.png"]);
});
