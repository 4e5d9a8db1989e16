import { causeOf } from "../math/message.ts";
import type { ControllerState } from "./controller-state.ts";
import type { InputMessage } from "./bus.ts";
import type { InputSettings } from "./settings.ts";

/** What an input needs in order to run. */
export interface InputContext {
  readonly controller: ControllerState;
  readonly inputs: InputSettings;
  /** Aborts when the input must let its device go. */
  readonly signal: AbortSignal;
  post(message: InputMessage): void;
  /** Reports its state, in a few words. */
  status(words: string): void;
  /** Says that it has lost its device. It is opened again when devices change. */
  fail(error: unknown): void;
}

/** A device, or a file that stands in for one. */
export interface Input {
  /** The subject of a sentence, such as "The camera". */
  readonly title: string;
  /** The settings that it depends on, or false while it is not wanted. It is reopened when they change. */
  wanted(context: Pick<InputContext, "controller" | "inputs">): unknown[] | false;
  open(context: InputContext): Promise<void>;
}

const REASONS: Readonly<Record<string, string>> = {
  NotAllowedError: "the browser was denied it. Allow it by the address bar",
  SecurityError: "the browser was denied it. Allow it by the address bar",
  NotFoundError: "it is not plugged in",
  OverconstrainedError: "it is not plugged in",
  NotReadableError: "another program has it",
};

/** Why a device could not be opened, with no full stop. */
export const reasonOf = (error: unknown): string => REASONS[(error as Error).name] ?? causeOf(error);

/** Runs `release` when the signal aborts, or now if it has. */
export function onAbort(signal: AbortSignal, release: () => void): void {
  if (signal.aborted) release();
  else signal.addEventListener("abort", release);
}

/** Whether the composition is stepping. Otherwise a stream of events would all be logged at one tick. */
export const isStepping = ({ state }: ControllerState): boolean =>
  state?.playing === true && !document.hidden;
