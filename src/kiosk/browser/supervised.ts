import { decode, encode } from "@msgpack/msgpack";
import type { FromPage, ToPage, Welcome } from "../protocol.ts";
import { messageOf } from "../../math/message.ts";
import { keepAwake } from "../../live/output/awake.ts";
import type { Conductor } from "./conductor.ts";
import { Tray } from "./tray.ts";

type Send = (news: FromPage) => void;

/** In milliseconds. */
const [BEAT, CHECKPOINT, QUIT] = [500, 5000, 5000];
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

async function screenshot(source: HTMLCanvasElement): Promise<Uint8Array> {
  const width = Math.min(source.width, SCREENSHOT_WIDTH);
  const canvas = new OffscreenCanvas(width, Math.ceil((width * source.height) / source.width));
  canvas.getContext("2d")!.drawImage(source, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(
    await (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 })).arrayBuffer(),
  );
}

/** By frames as well as by a timer: on a slow machine, a key that is held down keeps timers from running. */
function everyBeat(work: () => void): void {
  let last = performance.now();
  const look = (): void => {
    if (performance.now() - last < BEAT) return;
    last = performance.now();
    work();
  };
  const frame = (): void => {
    requestAnimationFrame(frame);
    look();
  };
  setInterval(look, BEAT / 4);
  frame();
}

/** A visitor's touch or key does nothing. Holding Q stops the show. */
function listenToHands(quit: () => void): void {
  for (const type of ["contextmenu", "dragover", "drop", "wheel", "keydown"])
    addEventListener(type, (event) => event.preventDefault(), { passive: false });
  let since = Infinity;
  addEventListener("keydown", ({ key, code, repeat }) => {
    if (!repeat && (key.toLowerCase() === "q" || code === "KeyQ")) since = performance.now();
  });
  for (const type of ["keyup", "blur"]) addEventListener(type, () => (since = Infinity));
  everyBeat(() => performance.now() - since > QUIT && quit());
}

function keepBeating(conductor: Conductor, send: Send): void {
  const isAwake = keepAwake();
  let losses = 0;
  everyBeat(() => {
    const { count, place, changing, player } = conductor;
    const { width = 0, height = 0 } = player?.screen.canvas ?? {};
    const heap = (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize ?? 0;
    send({
      type: "beat",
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

function keepCheckpoints(conductor: Conductor, send: Send): void {
  const take = (): void => {
    const start = performance.now();
    let wait = CHECKPOINT;
    try {
      const checkpoint = conductor.save();
      if (checkpoint) send({ type: "checkpoint", checkpoint });
      else wait = BEAT;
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

function begin(conductor: Conductor, { checkpoint, failures }: Welcome, send: Send): void {
  for (const [entry, age] of failures) conductor.failures.add(entry, age);
  conductor.checkpoint = checkpoint;
  conductor.onNews = (news) =>
    send(
      news.type === "failed" && !graphics()
        ? { type: "trouble", cause: "The graphics device has stopped.", grave: true }
        : news,
    );
  conductor.start();
  keepCheckpoints(conductor, send);
}

/** Puts the page under `somscape show`, which watches its pulse, keeps its checkpoints and hands it pictures. */
export function supervise(conductor: Conductor, key: string): void {
  const socket = new WebSocket(`ws://${location.host}/${encodeURIComponent(key)}`);
  socket.binaryType = "arraybuffer";
  const send: Send = (news) =>
    socket.send(encode(news, { ignoreUndefined: true }) as Uint8Array<ArrayBuffer>);
  let tray: Tray;
  socket.onmessage = async ({ data }: MessageEvent<ArrayBuffer>) => {
    const message = decode(data) as ToPage;
    if (message.type === "pictures") return tray.update(message.pictures);
    if (message.type === "screenshot") {
      const { player } = conductor;
      return player && send({ type: "screenshot", jpeg: await screenshot(player.screen.canvas) });
    }
    conductor.pictures = tray = new Tray(message.pictures, (file, refusal) =>
      send({ type: "picture", file, refusal }),
    );
    addEventListener("error", ({ message: cause }) => send({ type: "trouble", cause }));
    addEventListener("unhandledrejection", ({ reason }) =>
      send({ type: "trouble", cause: messageOf(reason) }),
    );
    listenToHands(() => send({ type: "quit" }));
    keepBeating(conductor, send);
    if (message.open) begin(conductor, message, send);
    send({ type: "hello", graphics: graphics() ?? "none" });
  };
}
