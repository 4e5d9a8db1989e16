import { VIEW_PATHS } from "../../formats/views.ts";

const CHECK_MS = 300;
/** A socket that is not open after this many checks is replaced, before the system starts to space out its tries. */
const MAX_CHECKS = 6;

interface SocketOptions {
  onOpen(socket: WebSocket): void;
  /** Called once for each `onOpen`. */
  onClose(): void;
  /** No socket is opened while this gives false. */
  isWanted?(): boolean;
  /** Closes the socket for good. */
  readonly signal?: AbortSignal;
}

/** Keeps a WebSocket to the server open. It returns a function that gives the present one up, for a new one. */
export function keepConnected(root: URL, path: string, options: SocketOptions): () => void {
  const { signal } = options;
  let socket: WebSocket | undefined;
  let [isOpen, isAsking, checks] = [false, false, 0];
  const isWanted = (): boolean => !socket && !signal?.aborted && options.isWanted?.() !== false;

  function drop(): void {
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    if (isOpen) options.onClose();
    [socket, isOpen] = [undefined, false];
  }

  function open(): void {
    if (!isWanted()) return;
    [socket, checks] = [new WebSocket(new URL(path, root).href.replace(/^http/, "ws")), 0];
    socket.binaryType = "arraybuffer";
    socket.onclose = drop;
    socket.onopen = () => {
      isOpen = true;
      options.onOpen(socket!);
    };
  }

  // After many failed sockets, a browser holds the next one back for seconds. So a stopped server is polled with plain
  // requests. Over a cut link such a request only hangs, and then sockets are tried.
  async function check(): Promise<void> {
    if (socket && !isOpen && ++checks > MAX_CHECKS) drop();
    if (!isWanted()) return;
    if (isAsking) return open();
    isAsking = true;
    const response = await fetch(new URL(VIEW_PATHS.ready, root)).catch(() => undefined);
    isAsking = false;
    if (response?.ok) open();
  }

  const timer = setInterval(check, CHECK_MS);
  signal?.addEventListener("abort", () => (clearInterval(timer), drop()));
  open();
  return drop;
}
