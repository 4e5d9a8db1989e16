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

/** A question's message, then its answers as the flags that `flag` writes. */
export function withFlags(
  { message, answers }: Question,
  flag: (key: string, value: string) => string,
): string {
  const flags = answers.map(({ label, values }) => {
    const written = Object.entries(values).map(([key, value]) => flag(key, value));
    return `\n  ${written.join(" ").padEnd(26)} ${label}`;
  });
  return `${message} To choose, give one of these:${flags.join("")}`;
}
