import { fromBase64 } from "@exodus/bytes/base64.js";
import { decode, encode } from "@msgpack/msgpack";
import type { FromPage, ToPage, Welcome } from "../protocol.ts";
import { messageOf } from "../../math/message.ts";
import { keepAwake } from "../../live/output/awake.ts";
import { drawFromOriginals } from "../../media/import/folder/originals.ts";
import { Guests } from "./guests.ts";
import type { PlaylistPlayer } from "./playlist-player.ts";
import { WatchFolder } from "./watch-folder.ts";

type Send = (message: FromPage) => void;

/** In milliseconds. */
const [HEARTBEAT_MS, CHECKPOINT, QUIT] = [500, 5000, 5000];
/** Checkpoints take no more than this share of the page's time, however large the state. */
const CHECKPOINT_SHARE = 0.005;
const SCREENSHOT_WIDTH = 1280;

/** The name of the graphics device, if it can give a new context. */
function graphics(): string | undefined {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = gl ? String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)) : undefined;
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return name;
}

function screenshot(source: HTMLCanvasElement): Uint8Array {
  const width = Math.min(source.width, SCREENSHOT_WIDTH);
  const height = Math.ceil((width * source.height) / source.width);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")!.drawImage(source, 0, 0, canvas.width, canvas.height);
  // Chromium encodes a Blob only when the page is idle, which a busy show may not be for seconds.
  return fromBase64(canvas.toDataURL("image/jpeg", 0.85).split(",")[1]);
}

/** Runs from animation frames as well as from a timer: on a slow machine, a key that is held down keeps timers from running. */
function everyHeartbeat(work: () => void): void {
  let last = performance.now();
  const poll = (): void => {
    if (performance.now() - last < HEARTBEAT_MS) return;
    last = performance.now();
    work();
  };
  const frame = (): void => {
    requestAnimationFrame(frame);
    poll();
  };
  setInterval(poll, HEARTBEAT_MS / 4);
  frame();
}

/** A visitor's touch or key does nothing. Holding Q stops the show. */
function ignoreVisitorInput(quit: () => void): void {
  for (const type of ["contextmenu", "dragover", "drop", "wheel", "keydown"])
    addEventListener(type, (event) => event.preventDefault(), { passive: false });
  let since = Infinity;
  addEventListener("keydown", ({ key, code, repeat }) => {
    if (!repeat && (key.toLowerCase() === "q" || code === "KeyQ")) since = performance.now();
  });
  for (const type of ["keyup", "blur"]) addEventListener(type, () => (since = Infinity));
  everyHeartbeat(() => performance.now() - since > QUIT && quit());
}

function sendHeartbeats(playlist: PlaylistPlayer, send: Send): void {
  const isAwake = keepAwake();
  let losses = 0;
  everyHeartbeat(() => {
    const { count, place, changing, player } = playlist;
    const { width = 0, height = 0 } = player?.screen.canvas ?? {};
    const heap = (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize ?? 0;
    send({
      type: "heartbeat",
      ...count,
      time: performance.now(),
      place,
      changing,
      width,
      height,
      heap,
      awake: isAwake(),
    });
    if (!player || player.surface.losses === losses) return;
    losses = player.surface.losses;
    send({ type: "trouble", cause: "The WebGL context was lost. A new one has taken its place." });
  });
}

function keepCheckpoints(playlist: PlaylistPlayer, send: Send): void {
  const take = (): void => {
    const start = performance.now();
    let wait = CHECKPOINT;
    try {
      const checkpoint = playlist.save();
      if (checkpoint) send({ type: "checkpoint", checkpoint });
      else wait = HEARTBEAT_MS;
    } catch (error) {
      send({ type: "trouble", cause: `No checkpoint was taken. ${messageOf(error)}` });
    }
    setTimeout(
      take,
      Math.max(wait, Math.min((performance.now() - start) / CHECKPOINT_SHARE, 12 * CHECKPOINT)),
    );
  };
  setTimeout(take, CHECKPOINT);
}

function begin(playlist: PlaylistPlayer, { checkpoint, failures, blackout }: Welcome, send: Send): void {
  for (const [entry, age] of failures) playlist.failures.add(entry, age);
  playlist.checkpoint = checkpoint;
  playlist.setBlackout(blackout);
  playlist.onMessage = (message) =>
    send(
      message.type === "failed" && !graphics()
        ? { type: "trouble", cause: "The graphics device has stopped.", fatal: true }
        : message,
    );
  playlist.start();
  keepCheckpoints(playlist, send);
}

/** Puts the page under `somscape show`, which watches its heartbeat, keeps its checkpoints and hands it pictures. */
export function supervise(playlist: PlaylistPlayer, key: string): void {
  const socket = new WebSocket(`ws://${location.host}/${encodeURIComponent(key)}`);
  socket.binaryType = "arraybuffer";
  const send: Send = (sent) =>
    socket.send(encode(sent, { ignoreUndefined: true }) as Uint8Array<ArrayBuffer>);
  let folder: WatchFolder;
  drawFromOriginals();
  socket.onmessage = async ({ data }: MessageEvent<ArrayBuffer>) => {
    const message = decode(data) as ToPage;
    if (message.type === "pictures")
      return [folder, playlist.guests].forEach((each) => each?.update(message.pictures));
    if (message.type === "blackout") return playlist.setBlackout(message.on);
    if (message.type === "next") return playlist.next();
    if (message.type === "screenshot") {
      const { player } = playlist;
      return player && send({ type: "screenshot", jpeg: screenshot(player.screen.canvas) });
    }
    playlist.pictures = folder = new WatchFolder(message.pictures, (file, refusal) =>
      send({ type: "picture", file, refusal }),
    );
    if (playlist.lineup.entries.some(({ guests }) => guests))
      (playlist.guests = new Guests(send)).update(message.pictures);
    addEventListener("error", ({ message: cause }) => send({ type: "trouble", cause }));
    addEventListener("unhandledrejection", ({ reason }) =>
      send({ type: "trouble", cause: messageOf(reason) }),
    );
    ignoreVisitorInput(() => send({ type: "quit" }));
    sendHeartbeats(playlist, send);
    if (message.open) begin(playlist, message, send);
    send({ type: "hello", graphics: graphics() ?? "none" });
  };
}
