#!/usr/bin/env node
import { existsSync } from "node:fs";
import { messageOf } from "../math/message.ts";
import { program } from "./program.ts";

/** The default command would take a mistyped one for its folder, and complain of the flags after it. */
function checkCommand(word = ""): void {
  const names = program.commands.map((command) => command.name());
  if (/^(-|help$|$)/.test(word) || names.includes(word) || existsSync(word)) return;
  throw new Error(`There is no command or folder "${word}". The commands are ${names.join(", ")}.`);
}

try {
  checkCommand(process.argv[2]);
  await program.parseAsync();
} catch (error) {
  console.error(`somscape: ${messageOf(error)}`);
  process.exitCode = 1;
}
