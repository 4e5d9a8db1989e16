import { messageOf } from "./message.ts";

/** One way to settle a question: the words for its button, and the options or parameters that it sets. */
export interface Answer {
  readonly label: string;
  readonly values: Readonly<Record<string, string>>;
}

/** A refusal that the user can settle by a choice. The studio offers the answers as buttons, and a command as flags. */
export class Question extends Error {
  constructor(
    message: string,
    readonly answers: readonly Answer[],
  ) {
    super(message);
  }
}

/** The question that an error is, or that caused it. */
export function questionIn(error: unknown): Question | undefined {
  return error instanceof Question ? error : error instanceof Error ? questionIn(error.cause) : undefined;
}

/** An error's message and, if it is a question, its answers as the flags that `flag` writes. */
export function messageWithFlags(error: unknown, flag: (key: string, value: string) => string): string {
  const lines = questionIn(error)?.answers.map(({ label, values }) => {
    const flags = Object.entries(values).map(([key, value]) => flag(key, value));
    return `\n  ${flags.join(" ").padEnd(28)} ${label}`;
  });
  return messageOf(error) + (lines?.length ? ` To choose, give one of these:${lines.join("")}` : "");
}
