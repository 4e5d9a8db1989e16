import { questionIn } from "../../math/question.ts";
import type { Command, Remedy } from "../link.ts";

/** If a command was refused with a question, the same command with each of the answers. */
export function remediesFor(
  error: unknown,
  command: Extract<Command, { type: "set" }>,
): Remedy[] | undefined {
  return questionIn(error)?.answers.map(({ label, values }) => ({
    label,
    command: { ...command, values: { ...command.values, ...values } },
  }));
}
