import { createBirpc } from "birpc";
import { type PlayerCalls, type RelayCalls, RPC_FORMAT, VIEW_PATHS } from "../../formats/views.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { Player } from "../player/player.ts";
import { Broadcaster } from "./broadcaster.ts";
import { keepConnected } from "./socket.ts";

export interface BroadcastOptions {
  /** Gives the output settings: the same object, until they change. */
  settings(this: void): Values;
  readonly isOutput?: boolean;
}

/** Offers what a player shows to the views of this page's server, until the function that it returns is called. */
export function broadcast(player: Player, { settings, isOutput = false }: BroadcastOptions): () => void {
  const stopped = new AbortController();
  const { signal } = stopped;
  let relay: RelayCalls | undefined;
  let timer: Worker | undefined;
  const broadcaster = new Broadcaster(player, settings, (view, update) =>
    relay?.send(view, RPC_FORMAT.serialize(update)),
  );

  // A hidden or covered page gets no animation frames, and its own timers are slowed. A worker's are not.
  function playWhileHidden(): void {
    if (document.hidden && broadcaster.isWatched) {
      timer ??= new Worker(new URL("./timer-worker.ts", import.meta.url), { type: "module" });
      timer.onmessage = () => player.frame(performance.now()).finally(() => timer?.postMessage(null));
    } else {
      timer?.terminate();
      timer = undefined;
    }
  }
  const calls: PlayerCalls = {
    join: (view) => (broadcaster.join(view), playWhileHidden()),
    leave: (view) => (broadcaster.leave(view), playWhileHidden()),
    read: broadcaster.read,
  };

  document.addEventListener("visibilitychange", playWhileHidden, { signal });
  addEventListener("focus", () => relay?.claim(isOutput), { signal });
  player.observer = broadcaster;
  keepConnected(new URL("/", location.href), VIEW_PATHS.play, {
    signal,
    onOpen(socket) {
      relay = createBirpc<RelayCalls, PlayerCalls>(calls, {
        ...RPC_FORMAT,
        eventNames: ["claim", "send"],
        post: (bytes) => socket.readyState === socket.OPEN && socket.send(bytes),
        on: (listener) => (socket.onmessage = ({ data }) => listener(data)),
      });
      relay.claim(isOutput);
    },
    onClose() {
      relay = undefined;
      broadcaster.clear();
      playWhileHidden();
    },
  });
  return () => {
    player.observer = undefined;
    stopped.abort();
  };
}
