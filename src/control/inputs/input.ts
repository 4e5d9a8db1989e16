import { causeOf } from "../../math/message.ts";
import type { Board } from "./board.ts";
import type { Note } from "./bus.ts";
import type { RigView } from "./rig.ts";

/** What an input has around it. */
export interface InputContext {
  readonly board: Board;
  readonly rig: RigView;
  /** Aborts when the input must let its device go. */
  readonly signal: AbortSignal;
  post(note: Note): void;
  /** Says how it is, in a few words. */
  status(words: string): void;
  /** Says that it has lost its device. It is opened again when devices change. */
  fail(error: unknown): void;
}

/** A device, or a file that stands in for one. */
export interface Input {
  /** The subject of a sentence, such as "The camera". */
  readonly title: string;
  /** Whatever it must be opened again for, or nothing while it is not wanted. */
  wanted(context: Pick<InputContext, "board" | "rig">): unknown[] | false;
  open(context: InputContext): Promise<void>;
}

const REASONS: Readonly<Record<string, string>> = {
  NotAllowedError: "the browser was denied it. Allow it by the address bar",
  SecurityError: "the browser was denied it. Allow it by the address bar",
  NotFoundError: "it is not plugged in",
  OverconstrainedError: "it is not plugged in",
  NotReadableError: "another program has it",
};

/** Why a device cannot be had, with no full stop. */
export const reasonOf = (error: unknown): string => REASONS[(error as Error).name] ?? causeOf(error);

/** Runs `release` when the signal aborts, or now if it has. */
export function onAbort(signal: AbortSignal, release: () => void): void {
  if (signal.aborted) release();
  else signal.addEventListener("abort", release);
}

/** The id of the device that has this id, or these words in its name. */
async function findDevice(kind: "audio" | "video", wanted: string): Promise<string> {
  const all = await navigator.mediaDevices.enumerateDevices();
  // A browser names its devices only once one has been allowed.
  const named = all.filter((device) => device.kind === `${kind}input` && device.label);
  const found =
    named.find(({ deviceId }) => deviceId === wanted) ??
    named.find(({ label }) => label.toLowerCase().includes(wanted.toLowerCase()));
  if (found || named.length === 0) return found?.deviceId ?? wanted;
  throw new Error(`it is not plugged in. These are: ${named.map(({ label }) => label).join("; ")}`);
}

/** Opens a microphone or a camera until the input's end. */
export async function capture(
  kind: "audio" | "video",
  device: string,
  wishes: MediaTrackConstraints,
  { signal, fail, status }: InputContext,
): Promise<MediaStream> {
  const exactly = device !== "default" && { deviceId: { exact: await findDevice(kind, device) } };
  const stream = await navigator.mediaDevices.getUserMedia({ [kind]: { ...wishes, ...exactly } });
  const [track] = stream.getTracks();
  onAbort(signal, () => track.stop());
  signal.throwIfAborted();
  track.addEventListener("ended", () => fail(new Error("it was unplugged")), { signal });
  status(`Using ${track.label}.`);
  return stream;
}

/** Gives a player a file until the input's end. */
export function load(player: HTMLMediaElement, file: File, { signal, fail, status }: InputContext): void {
  const url = (player.src = URL.createObjectURL(file));
  player.addEventListener("error", () => fail(new Error(`"${file.name}" is damaged`)), { signal });
  onAbort(signal, () => {
    player.pause();
    URL.revokeObjectURL(url);
  });
  signal.throwIfAborted();
  status(`Playing ${file.name}.`);
}

/** Whether the show is stepping. What streams in meanwhile would only pile up in the tick that it stopped on. */
export const isStepping = ({ state }: Board): boolean => state?.playing === true && !document.hidden;
