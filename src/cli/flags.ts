import { type Command, InvalidArgumentError } from "commander";
import type { OscFlags } from "../inputs/osc/node/relay.ts";

/** Reads a flag's number. */
export const between =
  (min: number, max: number, kind: "number" | "whole number" = "number") =>
  (typed: string): number => {
    const value = typed.trim() === "" ? NaN : Number(typed);
    if (value >= min && value <= max && (kind === "number" || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${kind} from ${min} to ${max}.`);
  };

/** Gathers the values of a flag that may be repeated. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const BROWSER_FLAG = ["--browser-flag <flag>", "for the browser; may be repeated", repeated] as const;

export const VIEWS_FLAG = [
  "--views <address[:port]>",
  "let other machines that have the secret watch: 0.0.0.0 is every network (default port: 5959)",
] as const;

/** Reads a flag's whole number. */
export const wholeNumber = (min: number, max: number) => between(min, max, "whole number");

/** Declares the flags of `SettingOptions`. */
export function addSettingOptions(command: Command, { continues = true } = {}): Command {
  command
    .option("--folder <folder>", "the folder with your own sketches and media, if you are not in it")
    .option("--source <source>", "a picture, a clip or a folder, a bundled picture, fractal or text:WORDS")
    .option("--preset <name>", "one of the piece's presets")
    .option("--seed <n>", "the same seed gives the same piece")
    .option("--backend <cpu|gpu>", "what trains the map")
    .option("--set <key=value>", "any parameter; may be repeated", repeated);
  return continues
    ? command.option("--continue", "go on from a scene's saved moment, instead of from the top")
    : command;
}

/** Reads a port's number. */
export const port = wholeNumber(0, 65_535);

/** Declares `OscFlags`. */
export const addOscOptions = (command: Command): Command =>
  command
    .option("--osc <port>", "take OSC on this UDP port", port)
    .option(
      "--osc-host <address>",
      "where OSC may come from: 0.0.0.0 opens it to the network (default: 127.0.0.1)",
    )
    .hook("preAction", () => {
      const { osc, oscHost } = command.opts<OscFlags>();
      if (oscHost !== undefined && osc === undefined) throw new Error("--osc-host needs --osc PORT.");
    });
