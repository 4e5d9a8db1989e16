import type { Command } from "commander";
import { addOscOptions, addSettingOptions, between, BROWSER_FLAG, port, VIEWS_FLAG } from "./flags.ts";

/** Adds the flags for devices that a built site can have too. */
export const addInputOptions = (command: Command): Command =>
  command
    .option("--sound <input>", "listen to a microphone or a line in: default, or part of its name")
    .option("--follow-beat", "take the tempo and the beat from the sound")
    .option("--camera <input>", "the camera for the live source: default, or part of its name")
    .option("--midi <file>", "take MIDI, with mappings that were saved in the studio");

export function addShowCommand(program: Command): void {
  const command = program
    .command("show")
    .description("play fullscreen and unattended, recovering from any fault")
    .argument("<piece>", "a piece's id, a sketch, a scene file, or a playlist ending in .yaml");
  addOscOptions(addInputOptions(addSettingOptions(command)))
    .option("--watch <folder>", "pictures dropped in this folder join the show")
    .option("--state <folder>", "for its logs and checkpoints (default: in somscape-shows, in your home)")
    .option("--port <N>", "the status page's port (default: 5858, or any free one)", port)
    .option(...VIEWS_FLAG)
    .option("--window", "rehearse in a window")
    .option("--patience <s>", "the seconds without a frame that count as a hang", between(2, 600), 4)
    .option(...BROWSER_FLAG)
    .option("--check", "only check the playlist and its files")
    .addOption(
      command
        .createOption("--autostart <system>", "only print the file that starts this show at login")
        .choices(["systemd", "launchd", "windows"])
        .conflicts("check"),
    )
    .action(async (input, options) => (await import("../kiosk/node/show.ts")).show(input, options));
}
