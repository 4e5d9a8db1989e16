import { readFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { program } from "../../src/cli/program.ts";

const FILE = "docs/command-line.md";
const MARK = "<!-- The rest is written from the declarations by: npx vitest run reference -u -->";
const help = program.createHelp();
const cell = (text) => text.replaceAll("|", "\\|");
const sentence = (text) =>
  cell(text[0].toUpperCase() + text.slice(1)).replace(/(?<=^|[ (])--[a-z-]+/g, "`$&`");

function section(command) {
  const rows = [
    ...command.registeredArguments.map((each) => [each.name().toUpperCase(), help.argumentDescription(each)]),
    ...command.options.map((each) => [each.flags, help.optionDescription(each)]),
  ];
  return [
    `## ${command.name()}`,
    `\`somscape ${command.name()} ${command.usage()}\`: ${command.description()}.`,
    [
      "| Takes | Meaning |",
      "| - | - |",
      ...rows.map(([name, text]) => `| \`${cell(name)}\` | ${sentence(text)} |`),
    ].join("\n"),
  ].join("\n\n");
}

test("the reference of the command line matches its declarations", async () => {
  const [opening] = readFileSync(FILE, "utf8").split(MARK);
  const text = [opening, MARK, ...program.commands.map(section)].join("\n\n");
  await expect(await format(text, { ...(await resolveConfig(FILE)), filepath: FILE })).toMatchFileSnapshot(
    `../../${FILE}`,
  );
});
