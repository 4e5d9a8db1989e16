import type { Command } from "commander";
import { CODEC_NAMES, FORMATS } from "../export/formats.ts";
import { MAX_DPI } from "../export/paper.ts";
import { MAX_SECONDS } from "../render/shot.ts";
import { addSettingOptions, between, repeated, type SettingOptions } from "./flags.ts";

/** The flags of `somscape render`. Sizes, rates and ranges are as typed: each format reads them its own way. */
export interface RenderOptions extends SettingOptions {
  readonly output: string;
  readonly size?: string;
  readonly fps?: string;
  readonly seconds?: number;
  readonly at?: number;
  readonly loop?: boolean;
  readonly frames?: string;
  readonly codec?: string;
  readonly bitrate?: number;
  readonly audio?: string;
  readonly supersample?: number;
  readonly blur?: number;
  readonly transparent?: boolean;
  readonly dpi?: number;
  readonly bleed?: string;
  readonly embedSource?: boolean;
  readonly pens?: number;
  readonly nib?: number;
  readonly allowFlashes?: boolean;
  readonly jobs?: number;
  readonly farm?: string;
  readonly farmCommand?: string;
  readonly split?: number;
  readonly browserFlag?: readonly string[];
  readonly quiet?: boolean;
}

const codecsWith = (trait: "takesBitrate" | "alpha"): string =>
  CODEC_NAMES.filter((name) => FORMATS[name][trait]).join(", ");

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
      "the length (default: 15, or all of a take or of --audio)",
      between(0, MAX_SECONDS),
    )
    .option("--at <s>", "the moment of a still, or where a video starts", between(0, MAX_SECONDS))
    .option("--loop", "make the end lead into the start without a seam")
    .option("--frames <A:B>", "only these frames of the whole, from 0, with B left out")
    .option("--codec <name>", `one of ${CODEC_NAMES.join(", ")}`)
    .option("--bitrate <Mbit/s>", `for ${codecsWith("takesBitrate")}`, between(0.1, 240))
    .option("--audio <file>", "a soundtrack, which the piece moves to")
    .option(
      "--supersample <n>",
      "draw n times larger each way, and average down",
      between(1, 4, "whole number"),
    )
    .addOption(
      command
        .createOption(
          "--blur [moments]",
          "motion blur: the moments to average into each frame, in linear light",
        )
        .preset("8")
        .argParser(between(1, 64, "whole number")),
    )
    .option("--allow-flashes", "render a take without the flash limiter")
    .option("--transparent", `leave out the ground color (PNG, ${codecsWith("alpha")})`)
    .option("--dpi <n>", "a still's pixels to the inch (default for paper: 300)", between(1, MAX_DPI))
    .option("--bleed <length>", "extend a print past its trim on every side, such as 3mm")
    .option("--embed-source", "put your own picture, font or table in the scene that a PNG carries")
    .option("--pens <n>", "the most colors in an SVG (default: 8)", between(1, 32, "whole number"))
    .option("--nib <mm>", "the width of an SVG's pens (default: by the lines)", between(0.05, 20))
    .option(
      "--jobs <n>",
      "browsers drawing at once (default: by cores and memory)",
      between(1, 64, "whole number"),
    )
    .addOption(
      command
        .createOption("--farm <hosts>", "render on these machines over ssh, such as studio,2/me@tower")
        .conflicts(["jobs", "split"]),
    )
    .option("--farm-command <command>", "how the hosts' shells start somscape (default: somscape)")
    .option(
      "--split <n>",
      "only write this many jobs for a cluster, in FILE.jobs",
      between(1, 10_000, "whole number"),
    )
    .option("--browser-flag <flag>", "for the browser; may be repeated", repeated)
    .option("-q, --quiet", "show no progress")
    .action(async (input: string, options: RenderOptions) =>
      (await import("../export/node/index.ts")).render(input, options),
    );
}
