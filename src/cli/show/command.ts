import type { Command } from "commander";
import { addSettingOptions, between } from "../render/command.ts";
import type { SiteOptions } from "./site.ts";

/** The flags of `somscape show`. */
export interface ShowOptions extends SiteOptions {
  readonly state?: string;
  readonly port?: number;
  readonly window?: boolean;
  readonly patience: number;
  readonly browserFlag?: readonly string[];
  readonly check?: boolean;
  readonly autostart?: "systemd" | "launchd" | "windows";
}

export function addShowCommand(program: Command): void {
  const command = program
    .command("show")
    .description("play fullscreen and unattended, recovering from any fault")
    .argument("<piece>", "a piece's id, a sketch, a scene file, or a playlist ending in .yaml");
  addSettingOptions(command)
    .option("--watch <folder>", "pictures dropped in this folder join the show")
    .option("--state <folder>", "for its logs and checkpoints (default: in somscape-shows, in your home)")
    .option(
      "--port <N>",
      "the status page's port (default: 5858, or any free one)",
      between(0, 65_535, "whole number"),
    )
    .option("--window", "rehearse in a window")
    .option("--patience <s>", "the seconds without a frame that count as a hang", between(2, 600), 4)
    .option(
      "--browser-flag <flag>",
      "for the browser; may be repeated",
      (flag: string, flags: string[] = []) => [...flags, flag],
    )
    .option("--check", "only check the playlist and its files")
    .addOption(
      command
        .createOption("--autostart <system>", "only print the file that starts this show at login")
        .choices(["systemd", "launchd", "windows"])
        .conflicts("check"),
    )
    .action(async (input: string, options: ShowOptions) => (await import("./index.ts")).show(input, options));
}
