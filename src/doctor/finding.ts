/** One line of the doctor's report. */
export interface Finding {
  /** A `note` limits what the machine can do. A `fail` would spoil a show or a render. */
  readonly level: "ok" | "note" | "fail";
  readonly subject: string;
  readonly text: string;
  /** What to do about it. */
  readonly advice?: string;
}

/** Gives what `work` does, or rejects with this message once it has taken too many seconds. */
export function withDeadline<Result>(
  work: Promise<Result>,
  seconds: number,
  message: string,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(message)), 1000 * seconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
