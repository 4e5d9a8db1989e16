import type { Command } from "commander";
import { BROWSER_FLAG } from "./flags.ts";

/** The commands that go with `render --frames`, `--split` and `--farm`. */
export function addPartCommands(program: Command): void {
  program
    .command("join")
    .description("join ranges of frames into one video, without encoding them again")
    .argument("<parts...>", "videos from render --frames, or from part, in any order")
    .requiredOption("-o, --output <file>", "ends in .mp4, .webm or .mov")
    .option("--audio <file>", "a soundtrack, cut or padded to the length")
    .option("--partial", "allow the film's start or end to be missing")
    .action(async (parts, options) => (await import("../export/node/join.ts")).join(parts, options));

  program
    .command("part")
    .description("render one job from render --split: 3.job makes 3.part")
    .argument("<job>", "a .job file")
    .option(...BROWSER_FLAG)
    .option("-q, --quiet", "show no progress")
    .action(async (job, options) => (await import("../export/node/farm/part.ts")).part(job, options));
}
