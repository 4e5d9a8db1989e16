import { canEncodeSound } from "../../export/browser/audio-track.ts";
import { canEncode } from "../../export/browser/video-encoder.ts";
import { FORMATS } from "../../export/formats.ts";
import { causeOf } from "../../math/message.ts";
import { Random } from "../../math/random.ts";
import { Som } from "../../som/index.ts";
import type { Finding } from "../finding.ts";

/** How far apart the two back ends' errors may be, as a share. */
const TOLERANCE = 0.02;

/** Trains one small map on each back end, and compares them. */
export async function checkWebGpu(): Promise<Finding[]> {
  const subject = "WebGPU";
  const advice =
    "Only the fine forms need it. Update the browser and the graphics driver. " +
    "On Linux, add --browser-flag=--enable-features=Vulkan --browser-flag=--enable-unsafe-webgpu, here and to show.";
  const gpu = await (await import("../../som/gpu/index.ts")).openGpu().catch(causeOf);
  if (typeof gpu === "string") return [{ level: "note", subject, text: `${gpu}.`, advice }];
  const random = new Random(1);
  const rows = Array.from({ length: 1000 }, () => [random.int(100), random.int(70), random.int(10)]);
  const [expected, found] = (["cpu", "gpu"] as const).map((backend) => {
    const som = new Som({ width: 16, height: 12, dimensions: 3, backend });
    som.train(rows, { mode: "batch", epochs: 8, start: "pca", radius: [6, 1] });
    return som.quantizationError(rows);
  });
  if (gpu.losses > 0 || !(Math.abs(found / expected - 1) < TOLERANCE)) {
    const text = `${gpu.name} trains a map wrongly.`;
    return [{ level: "fail", subject, text, advice: "Update the graphics driver, or give --backend cpu." }];
  }
  if (gpu.software)
    return [{ level: "note", subject, text: "It runs in software, which is very slow.", advice }];
  return [{ level: "ok", subject, text: `${gpu.name} trains a map as the CPU does.` }];
}

/** Asks for the encoders that the browser itself is used for. */
export async function checkCodecs(): Promise<Finding[]> {
  const shot = { width: 1920, height: 1080, fps: 30, frames: 1 };
  const [has, lacks]: string[][] = [[], []];
  for (const [codec, sound] of [
    ["h264", "AAC"],
    ["vp9", "Opus"],
  ] as const) {
    ((await canEncode(shot, { codec, software: true })) ? has : lacks).push(FORMATS[codec].title);
    ((await canEncodeSound(codec)) ? has : lacks).push(sound);
  }
  const subject = "Codecs";
  const text = `The browser encodes ${has.join(", ") || "nothing"}`;
  if (lacks.length === 0) return [{ level: "ok", subject, text: `${text}.` }];
  const advice = "Record as MP4 with ffmpeg installed, which then does the encoding.";
  return [{ level: "note", subject, text: `${text}, but not ${lacks.join(", ")}.`, advice }];
}
