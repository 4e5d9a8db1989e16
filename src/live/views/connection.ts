import { decode } from "@msgpack/msgpack";
import { concatBytes } from "@noble/hashes/utils";
import { type Pong, VIEW_PATHS, type ViewUpdate } from "../../formats/views.ts";
import type { ServerClock } from "./server-clock.ts";
import { keepConnected } from "./socket.ts";

const PING_MS = 200;
/** The link is taken to be cut after this many pings in a row with nothing heard. */
const MAX_UNANSWERED = 5;

/**
 * Receives a view's updates while the page is visible, and keeps `clock` set. It returns a function that starts over,
 * with a new snapshot, after some milliseconds.
 */
export function connectView(
  clock: ServerClock,
  onUpdate: (update: ViewUpdate) => void,
): (wait: number) => void {
  let timer: ReturnType<typeof setInterval> | undefined;
  let firstBuild: string | undefined;
  let notBefore = 0;
  function onPong([sent, serverTime, build]: Pong): void {
    clock.add(sent, serverTime, performance.now());
    // Only the same code gives the same states, so a view follows an update of somscape on its server.
    if (build === (firstBuild ??= build)) return;
    firstBuild = build;
    location.reload();
  }
  const drop = keepConnected(new URL(location.href), VIEW_PATHS.watch, {
    isWanted: () => !document.hidden && performance.now() >= notBefore,
    onClose: () => clearInterval(timer),
    onOpen(socket) {
      const parts: Uint8Array[] = [];
      let unanswered = 0;
      const ping = (): void =>
        ++unanswered > MAX_UNANSWERED || document.hidden ? drop() : socket.send(String(performance.now()));
      timer = setInterval(ping, PING_MS);
      ping();
      socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
        unanswered = 0;
        if (typeof data === "string") return onPong(JSON.parse(data) as Pong);
        const part = new Uint8Array(data);
        parts.push(part.subarray(1));
        if (part[0]) onUpdate(decode(concatBytes(...parts.splice(0))) as ViewUpdate);
      };
    },
  });
  return (wait) => {
    notBefore = performance.now() + wait;
    drop();
  };
}
