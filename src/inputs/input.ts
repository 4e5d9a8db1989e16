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
  /** Says that it has lost its device. It is opened again when devices change, and every few seconds if it `mayReturn`. */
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

/** A device is not plugged in, or no longer is. */
export class DeviceMissing extends Error {}

/** Whether a device that failed so may work again with nobody's help. */
export const mayReturn = (error: unknown): boolean =>
  error instanceof DeviceMissing ||
  /^(NotFound|Overconstrained|NotReadable)Error$/.test((error as Error).name);

/** A device that has not answered after this long is reported. */
const ANSWER_MS = 10_000;

/**
 * Awaits a device, and reports it if it does not answer. The request stands, since a person may yet allow it. On macOS
 * a browser that Node started can wait forever, with no dialog.
 */
export function awaitDevice<Device>(
  request: Promise<Device>,
  title: string,
  { signal, status, post }: InputContext,
): Promise<Device> {
  const advice = "Allow it if the browser asks, or else in the system's privacy settings.";
  const timer = setTimeout(() => {
    if (signal.aborted) return;
    status(`No answer yet. ${advice}`);
    post({ type: "problem", text: `${title} does not answer. ${advice} The piece goes on.` });
  }, ANSWER_MS);
  return request.finally(() => clearTimeout(timer));
}

/** Runs `release` when the signal aborts, or now if it has. */
export function onAbort(signal: AbortSignal, release: () => void): void {
  if (signal.aborted) release();
  else signal.addEventListener("abort", release);
}

/** Whether the composition is stepping. Otherwise a stream of events would all be logged at one tick. */
export const isStepping = ({ state }: ControllerState): boolean =>
  state?.playing === true && !document.hidden;
