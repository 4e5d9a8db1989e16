import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { CLIP_SIDE, MAX_CLIP_SECONDS } from "../../sources/clip.ts";
import { CUT_SHORT, isHd, overLimit } from "../../sources/clip-limits.ts";
import { FFMPEG, needProgram } from "../programs.ts";

/** No playlists, which could name other files or hosts. */
const CONTAINERS = "mov,matroska,avi,gif,mpeg,mpegts,mxf,asf,ogg";
const side = (length: string): string => `2*max(1,round(min(1,${CLIP_SIDE}/max(iw*sar,ih))*${length}/2))`;
const SHRINK = `scale='${side("iw*sar")}':'${side("ih")}':flags=area,setsar=1`;
/** HDR's reference white, 203 nits, comes out near SDR's white, and brighter tones roll off. */
const TONE_MAP =
  "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:0.6:desat=0,zscale=t=bt709,format=gbrp";
const TO_BT709 = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p|yuva420p";
/** Players take HD that names no color matrix for BT.709, where ffmpeg would take it for BT.601. */
const AS_BT709 = "setparams=colorspace=bt709";
const ENCODING = [
  "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -crf 10 -b:v 0 -enc_time_base:v 1:1000",
  "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv -c:a pcm_s16le -ac 2 -f matroska",
].flatMap((flags) => flags.split(" "));
/** What ffmpeg says of a file that ends too soon. It goes on all the same. */
const TRUNCATED =
  /partial file|ended prematurely|moov atom not found|Packet corrupt \(stream = \d+, dts = \d+\)\.\s*$/m;

/** Runs ffmpeg on a file, and gives all that it said. `onLine` hears its standard output. */
async function run(
  input: string,
  args: readonly string[],
  signal: AbortSignal,
  onLine: (line: string) => void = () => {},
): Promise<{ code: number; said: string }> {
  const ffmpeg = needProgram(FFMPEG, "this browser cannot decode it, so it");
  const reading = ["-hide_banner", "-nostdin", "-format_whitelist", CONTAINERS, "-i", `file:${input}`];
  const child = spawn(ffmpeg, [...reading, ...args], { stdio: "pipe", signal, killSignal: "SIGKILL" });
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (said = (said + text).slice(-20_000)));
  createInterface(child.stdout).on("line", onLine);
  const [code] = await once(child, "close");
  return { code, said };
}

/** Has ffmpeg turn a video into VP9 and PCM at a clip's stored size, upright and in SDR, which any browser decodes. */
export async function convert(
  input: string,
  output: string,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<void> {
  // With no output, ffmpeg describes its input. Not every install has ffprobe.
  const { said: described } = await run(input, [], signal);
  const video = /^\s*Stream #0.*: Video: (?!.*attached pic).*$/m.exec(described)?.[0];
  if (!video)
    throw new Error(/Stream #0.*: Audio/.test(described) ? "it has sound but no picture" : CUT_SHORT);
  const [hours, minutes, rest] = /Duration: (\d+):(\d+):([\d.]+)/.exec(described)?.slice(1).map(Number) ?? [];
  const seconds = 3600 * hours + 60 * minutes + rest;
  const [width, height] = /, (\d+)x(\d+)/.exec(video)?.slice(1).map(Number) ?? [];
  const refusal = overLimit(seconds, width, height);
  if (refusal) throw new Error(refusal);

  const isUntagged = / yuv/.test(video) && !/bt\d|smpte\d/.test(video);
  const isHdr = /smpte2084|arib-std-b67/.test(video);
  const filters = [isUntagged && isHd(width, height) && AS_BT709, SHRINK, isHdr && TONE_MAP, TO_BT709];
  const streams = ["-map", "0:V:0", "-map", "0:a:0?", "-t", String(2 * MAX_CLIP_SECONDS)];
  const reports = ["-v", "warning", "-nostats", "-progress", "pipe:1"];
  const args = [...reports, ...streams, "-vf", filters.filter(Boolean).join(), ...ENCODING, `file:${output}`];
  const { code, said } = await run(input, args, signal, (line) => {
    const microseconds = /^out_time_us=(\d+)/.exec(line)?.[1];
    if (microseconds && seconds) onProgress(Math.min(1, Number(microseconds) / 1e6 / seconds));
  });
  if (TRUNCATED.test(said)) throw new Error(CUT_SHORT);
  if (code !== 0) throw new Error(`ffmpeg cannot convert it: ${said.trim().split("\n").slice(-3).join(" ")}`);
}
