import type { Command } from "commander";
import { CODEC_NAMES, FORMATS } from "../export/formats.ts";
import { MAX_DPI } from "../export/paper.ts";
import { DEFAULT_STRAY } from "../export/variations/breed.ts";
import { MAX_SECONDS } from "../render/shot.ts";
import { GAMMA, MAX_COLUMNS, MAX_OVERLAP, MAX_ROWS } from "../render/slice.ts";
import { addSettingOptions, between, BROWSER_FLAG, repeated, wholeNumber } from "./flags.ts";

const codecsWith = (trait: "takesBitrate" | "alpha"): string =>
  CODEC_NAMES.filter((name) => FORMATS[name][trait]).join(", ");

const SUPERSAMPLE = [
  "--supersample <n>",
  "draw n times larger each way, and average down",
  wholeNumber(1, 4),
] as const;
const DPI = [
  "--dpi <n>",
  "a still's pixels to the inch (default for paper: 300)",
  between(1, MAX_DPI),
] as const;
const BLEED = ["--bleed <length>", "extend a print past its trim on every side, such as 3mm"] as const;
const EMBED_SOURCE = [
  "--embed-source",
  "put your own picture, font or table in the scene that a PNG carries",
] as const;

export function addRenderCommand(program: Command): void {
  const command = program.command("render");
  command
    .description("render a piece, a scene file or a take to video, frames or a still")
    .argument("<piece>", "a piece's id, a sketch, a scene file, a take, or a PNG that somscape made")
    .requiredOption(
      "-o, --output <file>",
      "ends in .mp4, .webm, .mov, .gif, .png or .svg; dir/%05d.png numbers the frames",
    );
  addSettingOptions(command)
    .option(
      "--size <WxH>",
      "pixels, or 720p, 1080p, 4k or 8k; for a still also A1, A3-landscape or 50x70cm (default: 1920x1080; SVG: A3-landscape)",
    )
    .option("--fps <n>", "frames a second, such as 24, 25, 50, 59.94 or 60 (default: 30)")
    .option(
      "--seconds <s>",
      "the length (default: 15, or all of a clip, a take or --audio)",
      between(0, MAX_SECONDS),
    )
    .option("--at <s>", "the moment of a still, or where a video starts", between(0, MAX_SECONDS))
    .option("--loop", "make the end lead into the start without a seam")
    .option("--frames <A:B>", "only these frames of the whole, from 0, with B left out")
    .option("--codec <name>", `one of ${CODEC_NAMES.join(", ")}`)
    .option("--bitrate <Mbit/s>", `for ${codecsWith("takesBitrate")}`, between(0.1, 240))
    .option("--audio <file>", "a soundtrack, which the piece moves to")
    .option("--follow-beat", "take the tempo and the beat from the soundtrack")
    .option(...SUPERSAMPLE)
    .addOption(
      command
        .createOption(
          "--blur [moments]",
          "motion blur: the moments to average into each frame, in linear light",
        )
        .preset("8")
        .argParser(wholeNumber(1, 64)),
    )
    .option("--allow-flashes", "turn the flash limiter off")
    .option("--transparent", `leave out the ground color (PNG, ${codecsWith("alpha")})`)
    .addOption(
      command
        .createOption("--slices <CxR>", "cut a wall into columns and rows, each a numbered file of --size")
        .conflicts("bleed"),
    )
    .option("--slice <n>", "only this one of the slices", wholeNumber(1, MAX_COLUMNS * MAX_ROWS))
    .option("--overlap <share>", "the share of a slice that its neighbor also shows", between(0, MAX_OVERLAP))
    .option(
      "--gamma <g>",
      `the projectors', for blending the overlaps (default: ${GAMMA.usual})`,
      between(GAMMA.min, GAMMA.max),
    )
    .addOption(command.createOption("--hard-edges", "do not blend the overlaps").conflicts("gamma"))
    .option(...DPI)
    .option(...BLEED)
    .option(...EMBED_SOURCE)
    .option("--pens <n>", "the most colors in an SVG (default: 8)", wholeNumber(1, 32))
    .option("--nib <mm>", "the width of an SVG's pens (default: by the lines)", between(0.05, 20))
    .option("--jobs <n>", "browsers drawing at once (default: by cores and memory)", wholeNumber(1, 64))
    .addOption(
      command
        .createOption("--farm <hosts>", "render on these machines over ssh, such as studio,2/me@tower")
        .conflicts(["jobs", "split"]),
    )
    .option("--farm-command <command>", "how the hosts' shells start somscape (default: somscape)")
    .option("--split <n>", "only write this many jobs for a cluster, in FILE.jobs", wholeNumber(1, 10_000))
    .option(...BROWSER_FLAG)
    .option("-q, --quiet", "show no progress")
    .action(async (input, options) => (await import("../export/node/render.ts")).render(input, options));
}

export function addVaryCommand(program: Command): void {
  const command = program
    .command("vary")
    .description("write a series of prints that are relatives of one work, and a contact sheet")
    .argument("<piece>", "a piece's id, a sketch, a scene file, or a PNG that somscape made")
    .requiredOption("-o, --output <folder>", "gets 1.png, 2.png and so on, and sheet.png")
    .option("--count <n>", "how many prints", wholeNumber(1, 200), 12)
    .option("--stray <share>", "how far they stray, from 0 to 1", between(0, 1), DEFAULT_STRAY)
    .option(
      "--lock <key>",
      "keep seed, moment, a parameter or a group such as finish; may be repeated",
      repeated,
    );
  addSettingOptions(command, { continues: false })
    .option("--size <WxH>", "pixels, or paper such as A2 or 50x70cm (default: 1920x1080)")
    .option("--at <s>", "the moment that they lie around", between(0, MAX_SECONDS))
    .option(...SUPERSAMPLE)
    .option(...DPI)
    .option(...BLEED)
    .option(...EMBED_SOURCE)
    .option(...BROWSER_FLAG)
    .option("-q, --quiet", "show no progress")
    .action(async (input, options) => (await import("../export/node/vary.ts")).vary(input, options));
}
