import { Command } from "commander";
import { description, version } from "../../package.json";
import { addOscOptions, addSettingOptions, BROWSER_FLAG, port, VIEWS_FLAG } from "./flags.ts";
import { addRenderCommand, addVaryCommand } from "./render.ts";
import { addPartCommands } from "./parts.ts";
import { addInputOptions, addShowCommand } from "./show.ts";
import { addTableCommands } from "./tables.ts";

const FOLDER = "your own sketches and media (default: this folder, if it has sketches)";

/** Every command and flag. A command's code is imported when it runs, which keeps --help quick. */
export const program = new Command("somscape")
  .description(description)
  .version(version)
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "somscape:")) });

const studio = program
  .command("studio", { isDefault: true })
  .description("serve the studio and open it (the default)")
  .argument("[folder]", FOLDER)
  .option("--port <N>", "the port on this machine (default: 5757, or one for each folder)", port)
  .option(...VIEWS_FLAG)
  .option("--no-open", "print the URL without opening a browser");
addOscOptions(studio).action(async (folder, options) =>
  (await import("../studio/node/serve.ts")).studio(folder, options),
);

program
  .command("list")
  .description("show the pieces, their presets and their parameters")
  .argument("[folder]", `${FOLDER}, or one piece's id`)
  .option("--json", "print JSON")
  .action(async (folder, options) => (await import("../server/folder/list.ts")).list(folder, options));

program
  .command("new")
  .description("make a folder for your own sketches and pictures")
  .argument("<folder>", "where to make it; nothing in it is overwritten")
  .option("--from <piece>", "start from a copy of a built-in piece")
  .option("--name <name>", "the sketch's name", "my-piece")
  .action(async (folder, options) => (await import("../server/folder/new.ts")).startFolder(folder, options));

addRenderCommand(program);
addVaryCommand(program);
addInputOptions(
  addSettingOptions(
    program
      .command("build")
      .description("write a static site that plays a piece, with no network")
      .argument("<piece>", "a piece's id, a sketch, a scene file, or a playlist ending in .yaml")
      .requiredOption("-o, --output <folder>", "an earlier build there is replaced, and other files stay"),
  ),
).action(async (input, options) => (await import("../kiosk/node/site/build.ts")).build(input, options));
addPartCommands(program);
addShowCommand(program);
program
  .command("doctor")
  .description("check this machine, and say what to do about anything wrong")
  .argument("[pieces...]", "the built-in pieces to draw and time (default: all)")
  .option("--size <WxH>", "the size at which they are timed", "1920x1080")
  .option(...BROWSER_FLAG)
  .action(async (pieces, options) => (await import("../doctor/node/doctor.ts")).doctor(pieces, options));
addTableCommands(program);

for (const command of program.commands) command.showHelpAfterError(`See somscape ${command.name()} --help.`);
