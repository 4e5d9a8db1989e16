#!/usr/bin/env node
import { program } from "commander";
import { description, version } from "../../package.json";
import { addPartCommands } from "./render/farm/commands.ts";
import { addRenderCommand } from "./render/command.ts";
import { addShowCommand } from "./show/command.ts";
import { addTableCommands } from "./table-commands.ts";

// Each command's code is imported when it runs, which keeps --help quick.
program.name("somscape").description(description).version(version);

program
  .command("studio", { isDefault: true })
  .description("serve the studio and open it (the default)")
  .option("--port <N>", "the port on this machine (default: 5757, or the next free one)")
  .option("--no-open", "print the URL without opening a browser")
  .option("--osc <PORT>", "take OSC on this UDP port")
  .option(
    "--osc-host <ADDRESS>",
    "where OSC may come from: 0.0.0.0 opens it to the network (default: 127.0.0.1)",
  )
  .allowExcessArguments()
  .action(async (options, command) => {
    // A mistyped command would otherwise arrive here as an argument.
    if (command.args.length > 0)
      throw new Error(`There is no command "${command.args[0]}". See somscape --help.`);
    await (await import("./studio.ts")).studio(options);
  });

program
  .command("list")
  .description("show the pieces, their presets and their parameters")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./list.ts")).list(options));

addRenderCommand(program);
addPartCommands(program);
addShowCommand(program);
addTableCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`somscape: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
