#!/usr/bin/env node
import { program } from "commander";
import { description, version } from "../../package.json";
import { addRenderCommand } from "./render/command.ts";
import { addTableCommands } from "./table-commands.ts";

// Each command's code is imported when it runs, which keeps --help quick.
program.name("somscape").description(description).version(version);
addRenderCommand(program);
addTableCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`somscape: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
