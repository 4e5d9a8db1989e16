import { createBirpc } from "birpc";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import type { Handover } from "../../live/commands/command-handler.ts";
import type { Command, Report } from "../../live/link.ts";
import { hold } from "../../live/locks.ts";

// A session is one piece of work with one autosave. A studio tab, its duplicates and its output window share it.
// Exactly one of those windows, the owner, plays it. They find each other by Web Locks and talk over a
// BroadcastChannel, so any of them can close or crash.

/** Held by the output window, of which a browser has one. It also holds this name with "/" and its session. */
export const OUTPUT_LOCK = "somscape-output";
/** Held, with a session after it, by the owner. The other studio tabs wait in line for it. */
export const OWNER_LOCK = "somscape-owner/";
/** Held, with a session after it, until the owner has handed the piece over. */
const PLAYER_LOCK = "somscape-player/";

/** One window's time as the owner. */
export interface Turn {
  readonly id: string;
  readonly since: number;
  /** Resolves once the last owner has handed over or died, with the way to say the same to the next. */
  readonly free: Promise<() => void>;
  /** Resolves when another window steals the lock. */
  readonly lost: Promise<unknown>;
}

/** Asks to be a session's owner. It gives nothing if the request is aborted, or with `ifAvailable` is refused. */
export function requestTurn(session: string, options: LockOptions): Promise<Turn | undefined> {
  return new Promise((resolve) => {
    const lost: Promise<unknown> = navigator.locks
      .request(OWNER_LOCK + session, options, (lock) => {
        if (!lock) return resolve(undefined);
        resolve({ id: crypto.randomUUID(), since: Date.now(), free: hold(PLAYER_LOCK + session), lost });
        return new Promise<void>(() => {});
      })
      .catch(() => resolve(undefined));
  });
}

/** What the owner tells the other windows about itself. */
export interface Owner extends Pick<Turn, "id" | "since"> {
  readonly isOutput: boolean;
  readonly hidden: boolean;
}

/** What a window asks of all the others. A `turn` is a turn's id, and `from` and `to` are windows' ids. */
export interface WindowCalls {
  hello(): void;
  follow(owner: Owner): void;
  command(turn: string, command: Command, from: string): void;
  /** Without `to`, it is for every window. */
  report(report: Report, to?: string): void;
  offer(turn: string, handover: Handover): void;
  /** Only the owner answers these two. */
  copy(): Promise<SavedScene>;
  preview(): Promise<ImageBitmap>;
}

/** Joins a session's channel. `onHeard` is called for each message from another window. */
export function connectWindows(session: string, calls: WindowCalls, onHeard: () => void) {
  const channel = new BroadcastChannel(`somscape-session/${session}`);
  return createBirpc<WindowCalls, WindowCalls>(calls, {
    eventNames: ["hello", "follow", "command", "report", "offer"],
    timeout: -1,
    post(message) {
      channel.postMessage(message);
      // The other windows get copies, and a bitmap is slow to be collected.
      if (message.r instanceof ImageBitmap) message.r.close();
    },
    on: (listener) => (channel.onmessage = ({ data }) => (onHeard(), listener(data))),
  });
}
