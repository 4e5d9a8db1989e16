import { appendFileSync, existsSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Logged } from "../status.ts";

/** The log is this many files, of at most this many bytes. */
const [LOG_FILES, LOG_BYTES] = [5, 1024 * 1024];
const MAX_TEXT = 500;
const RECENT = 30;
/** A fault that comes again within this many milliseconds is counted, and not written again. */
const REPEAT = 60_000;

/** A show's log: one line for each event, in rotating files. */
export class ShowLog {
  /** The newest first, and the last run's too. */
  faults: Logged[] = [];

  constructor(
    private readonly folder: string,
    private readonly onFault: (text: string) => void = () => {},
  ) {
    const last = existsSync(this.#path(0)) ? readFileSync(this.#path(0), "utf8") : "";
    for (const [, time, text] of last.matchAll(/^(\d\S+Z) FAULT (.*)$/gm))
      this.#remember(Date.parse(time), text);
    // A power cut may have left half a line.
    if (last && !last.endsWith("\n")) this.#append("\n");
  }

  note(text: string): void {
    this.#append(`${new Date().toISOString()}       ${oneLine(text)}\n`);
  }

  fault(given: string): void {
    const [now, text] = [new Date(), oneLine(given)];
    const [last] = this.faults;
    const isRepeat =
      last?.text === text && Math.floor(last.time / REPEAT) === Math.floor(now.getTime() / REPEAT);
    this.#remember(now.getTime(), text);
    if (isRepeat) return;
    this.#append(`${now.toISOString()} FAULT ${text}\n`);
    this.onFault(text);
  }

  #remember(time: number, text: string): void {
    const count = this.faults[0]?.text === text ? this.faults.shift()!.count + 1 : 1;
    this.faults = [{ time, text, count }, ...this.faults].slice(0, RECENT);
  }

  #path(age: number): string {
    return join(this.folder, age === 0 ? "show.log" : `show.${age}.log`);
  }

  /** Synchronous, so that the line before a crash is there to be read. */
  #append(line: string): void {
    try {
      const size = statSync(this.#path(0), { throwIfNoEntry: false })?.size ?? 0;
      if (size + Buffer.byteLength(line) > LOG_BYTES)
        for (let age = LOG_FILES - 2; age >= 0; age--)
          if (existsSync(this.#path(age))) renameSync(this.#path(age), this.#path(age + 1));
      appendFileSync(this.#path(0), line);
    } catch {
      // A full disk must not stop the show. Its faults still reach the status page.
    }
  }
}

/** A file's name cannot start a line of its own, or send codes to a terminal. */
const oneLine = (text: string): string => text.slice(0, MAX_TEXT).replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ");
