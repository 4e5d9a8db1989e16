import { type Command, InvalidArgumentError, Option } from "commander";
import { METRICS, TOPOLOGIES } from "../som/options.ts";
import { between, repeated, wholeNumber } from "./flags.ts";

/** The most nodes on a side of a table's map. */
export const MAX_GRID = 1024;

function grid(text: string): number[] {
  const sides = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text)?.slice(1).map(Number);
  if (sides?.every((side) => side >= 1 && side <= MAX_GRID)) return sides;
  throw new InvalidArgumentError(
    `Give a width and a height, such as 12x8; the limit is ${MAX_GRID} nodes a side.`,
  );
}

function withReading(command: Command): Command {
  const header = (text: string): number | string => (text === "none" ? text : wholeNumber(1, 1e6)(text));
  return command
    .optionsGroup("Reading the table, where the file leaves it open:")
    .option("--label <column>", "the column of labels, by name or number")
    .option("--ignore <column>", "leave a column out; may be repeated", repeated)
    .option("--learn-ids", "train on columns that identify the rows, too")
    .option("--header <line>", 'the line that names the columns, or "none"', header)
    .addOption(
      new Option("--separator <name>", "what stands between cells").choices([
        "comma",
        "semicolon",
        "tab",
        "space",
      ]),
    )
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices(["point", "comma"]))
    .option("--encoding <name>", "the file's encoding, if not UTF-8");
}

/** Declares `train` and `classify`. */
export function addTableCommands(program: Command): void {
  const train = program
    .command("train")
    .description("learn a map from a table of numbers")
    .argument("<table>", 'a CSV, TSV or XLSX file, or "-" for standard input')
    .option("-o, --output <map>", "save the map, for classify")
    .option("--plot <png>", "draw the map")
    .option("--json", "print the result as JSON")
    .option("--grid <WxH>", "nodes across and down (default: 10x10, and more for a long table)", grid)
    .addOption(new Option("--topology <name>", "the lattice").choices(TOPOLOGIES).default("square"))
    .addOption(
      new Option("--metric <name>", "how rows and nodes are compared").choices(METRICS).default("euclidean"),
    )
    .option("--epochs <n>", "passes over the rows", wholeNumber(1, 100_000))
    .option("--rate <r>", "the starting learning rate", between(0.001, 1))
    .option("--radius <r>", "the starting radius in nodes, at most half the grid", between(0, 1e6))
    .option("--seed <n>", "decides what is left to chance", wholeNumber(0, 0xffff_ffff), 1);
  withReading(train).action(async (table, options) =>
    (await import("../tables/train.ts")).train(table, options),
  );

  const classify = program
    .command("classify")
    .description("print each row's node on a saved map, as CSV")
    .argument("<map>", "a file that train saved")
    .argument("<table>", 'a CSV, TSV or XLSX file, or "-" for standard input')
    .option("-o, --output <csv>", "write to a file");
  withReading(classify).action(async (map, table, options) =>
    (await import("../tables/classify.ts")).classify(map, table, options),
  );
}
