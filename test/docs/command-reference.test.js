import { test } from "vitest";
import { program } from "../../src/cli/program.ts";
import { expectGenerated, table } from "./generated.js";

const help = program.createHelp();
const sentence = (text) => (text[0].toUpperCase() + text.slice(1)).replace(/(?<=^|[ (])--[a-z-]+/g, "`$&`");

function section(command) {
  const rows = [
    ...command.registeredArguments.map((each) => [each.name().toUpperCase(), help.argumentDescription(each)]),
    ...command.options.map((each) => [each.flags, help.optionDescription(each)]),
  ];
  return [
    `## ${command.name()}`,
    `\`somscape ${command.name()} ${command.usage()}\`: ${command.description()}.`,
    table(
      ["Takes", "Meaning"],
      rows.map(([name, text]) => [`\`${name}\``, sentence(text)]),
    ),
  ];
}

test("the reference of the command line matches its declarations", async () => {
  await expectGenerated("docs/command-line.md", program.commands.flatMap(section));
});
