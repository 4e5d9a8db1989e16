import type { Command } from "../link.ts";
import type { Params, Values } from "../../sketch/params/param.ts";
import { globalParams, isGlobalKey } from "../../composition/globals.ts";
import { RELEASING_KEYS } from "../../composition/modulators/timeline.ts";
import { mergeCommands } from "./merge.ts";

/** These never wait behind a file that is loading. */
const URGENT = ["blackout", "freeze", "master"];

const keysOf = (command?: Command): string[] | undefined =>
  command?.type === "set" ? Object.keys(command.values) : undefined;

/** Whether a command is part of a continuous signal, such as a sound level, the beat or a camera frame. */
export function isStreamed(command: Command): boolean {
  const isSignal = (key: string): boolean =>
    key === "beat" ||
    (isGlobalKey(key) && !!globalParams[key].transient && globalParams[key].kind !== "boolean");
  return keysOf(command)?.every(isSignal) ?? command.type === "frame";
}

/** Whether a command changes the live piece. A blackout does not: it only covers whatever is on screen. */
export function isEdit(command: Command): boolean {
  if (command.type !== "set") return ["restart", "open", "undo", "redo", "bin"].includes(command.type);
  return !isStreamed(command) && Object.keys(command.values).some((key) => key !== "blackout");
}

/** Runs commands in order, and decides which may overtake one that is loading a file. */
export class Queue {
  #last = Promise.resolve();
  /** Work that is not a command is `undefined`. */
  readonly #waiting: (Command | undefined)[] = [];
  /** For each urgent key that has overtaken jobs: how many of them are left, and the value to restore after each. */
  readonly #ahead = new Map<string, { jobs: number; values: Values }>();

  /** `restore` is given the urgent values again after each job that they overtook. */
  constructor(
    private readonly onError: (error: unknown) => void,
    private readonly restore: (values: Values) => void,
  ) {}

  /** Waits for the work given so far. */
  get settled(): Promise<void> {
    return this.#last;
  }

  /** How many jobs wait behind the one that is running. */
  get backlog(): number {
    return Math.max(0, this.#waiting.length - 1);
  }

  /** Adds a command, or merges it into the last if that has not started. */
  addCommand(command: Command, carryOut: (command: Command) => Promise<void>): void {
    const last = this.backlog > 0 ? this.#waiting.at(-1) : undefined;
    const merged = last && this.#ahead.size === 0 && mergeCommands(last, command);
    if (merged) this.#waiting[this.#waiting.length - 1] = merged;
    else this.add(() => carryOut(this.#waiting[0]!), command);
  }

  add(work: () => Promise<void>, command?: Command): void {
    this.#waiting.push(command);
    this.#last = this.#last
      .then(work)
      .catch(this.onError)
      .finally(() => this.#finish())
      .catch(console.error);
  }

  /** Whether to carry out a command now, ahead of any that wait. `params` are the present piece's. */
  canRunNow(command: Command, params: Params): boolean {
    if (command.type !== "set") return command.type === "frame";
    // Only text can name a file, a piece or a preset.
    if (this.#waiting.length === 0)
      return Object.values(command.values).every((value) => typeof value !== "string");
    const keys = Object.keys(command.values);
    if (command.media?.length || keys.some((key) => RELEASING_KEYS.includes(key))) return false;
    if (keys.every((key) => URGENT.includes(key))) {
      for (const key of keys)
        this.#ahead.set(key, { jobs: this.#waiting.length, values: { [key]: command.values[key] } });
      return true;
    }
    if (isStreamed(command))
      return !this.#waiting.some((other) => keysOf(other)?.some((key) => keys.includes(key)));
    // Any other control passes only where the order makes no difference.
    const isOwn = (key: string): boolean => Object.hasOwn(params, key) && !params[key].restart;
    const isFree = (key: string): boolean => isOwn(key) && params[key].kind !== "media";
    const isApart = (key: string): boolean => !keys.includes(key) && isOwn(key);
    const isAside = (other?: Command): boolean =>
      other?.type === "peek" || other?.type === "bin" || !!keysOf(other)?.every(isApart);
    return keys.every(isFree) && this.#waiting.every(isAside);
  }

  #finish(): void {
    this.#waiting.shift();
    for (const [key, ahead] of this.#ahead) {
      if (--ahead.jobs === 0) this.#ahead.delete(key);
      this.restore(ahead.values);
    }
  }
}
