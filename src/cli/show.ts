import type { Command } from "commander";
import {
  addOscOptions,
  addSettingOptions,
  between,
  type OscFlags,
  port,
  repeated,
  type SettingOptions,
} from "./flags.ts";

/** The flags that name devices. */
export interface InputOptions extends OscFlags {
  readonly sound?: string;
  readonly camera?: string;
  readonly midi?: string;
}

/** The flags that go with a single piece or scene, the devices, and the watched folder. */
export interface SiteOptions extends InputOptions, SettingOptions {
  readonly watch?: string;
}

/** Adds the flags for devices that a built site can have too. */
export const addInputOptions = (command: Command): Command =>
  command
    .option("--sound <input>", "listen to a microphone or a line in: default, or part of its name")
    .option("--camera <input>", "the camera for the live source: default, or part of its name")
    .option("--midi <file>", "take MIDI, with mappings that were saved in the studio");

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
  addOscOptions(addInputOptions(addSettingOptions(command)))
    .option("--watch <folder>", "pictures dropped in this folder join the show")
    .option("--state <folder>", "for its logs and checkpoints (default: in somscape-shows, in your home)")
    .option("--port <N>", "the status page's port (default: 5858, or any free one)", port)
    .option("--window", "rehearse in a window")
    .option("--patience <s>", "the seconds without a frame that count as a hang", between(2, 600), 4)
    .option("--browser-flag <flag>", "for the browser; may be repeated", repeated)
    .option("--check", "only check the playlist and its files")
    .addOption(
      command
        .createOption("--autostart <system>", "only print the file that starts this show at login")
        .choices(["systemd", "launchd", "windows"])
        .conflicts("check"),
    )
    .action(async (input: string, options: ShowOptions) =>
      (await import("../kiosk/node/index.ts")).show(input, options),
    );
}
