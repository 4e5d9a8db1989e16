import { listenToInputs } from "../../inputs/listen.ts";
import { isHeld } from "../../live/locks.ts";
import { writeQuery } from "../controls/url.ts";
import { OutputSettings } from "../../live/output/settings.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { messageOf } from "../../math/message.ts";
import { Screen } from "../../render/screen.ts";
import { Surface } from "../../render/surface.ts";
import { type Handover, CommandHandler } from "../../live/commands/command-handler.ts";
import { Player } from "../../live/player/player.ts";
import { MediaLoader } from "../../media/media-loader.ts";
import { Autosave, findStoredFile } from "../storage/autosave.ts";
import { keepSaving } from "../storage/keep-saving.ts";
import { lastAutosaved } from "../storage/opening.ts";
import { keepAwake } from "../../live/output/awake.ts";
import { connectAsOutput, CONTROLS_LOCK, OUTPUT_LOCK, type ToOutput } from "./channel.ts";
import { followOutputSettings } from "../../live/output/projection.ts";

const PREVIEW_PIXELS = 640 * 360;
/** After a reload, the page before may take this long to let go. */
const LOCK_MS = 3000;

/** Whether this is the only output window. */
function claimOutput(): Promise<boolean> {
  return new Promise((resolve) => {
    const hold = (): Promise<never> => new Promise(() => resolve(true));
    navigator.locks
      .request(OUTPUT_LOCK, { signal: AbortSignal.timeout(LOCK_MS) }, hold)
      .catch(() => resolve(false));
  });
}

function previewOf({ canvas }: Screen): Promise<ImageBitmap> {
  const scale = Math.min(1, Math.sqrt(PREVIEW_PIXELS / (canvas.width * canvas.height)));
  return createImageBitmap(canvas, { resizeWidth: Math.ceil(canvas.width * scale), resizeQuality: "medium" });
}

/** A click or F fills the display. Other keys go to the controls, since a click leaves the keyboard here. */
function listenToHands(forward: (key: KeyboardEventInit) => void): void {
  const fill = (): void => void document.documentElement.requestFullscreen({ navigationUI: "hide" });
  addEventListener("click", fill);
  addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", ({ key, code, shiftKey, ctrlKey, metaKey, altKey, repeat }) => {
    if (ctrlKey || metaKey) return;
    if (key.toLowerCase() === "f") fill();
    else forward({ key, code, shiftKey, altKey, repeat });
  });
}

/** Starts the output window in `picture`. It runs the only simulation, and shows nothing but that. */
export async function startOutput(picture: HTMLElement, sketches: Sketches): Promise<void> {
  if (!(await claimOutput())) return close();
  const early: ToOutput[] = [];
  let hear = (message: ToOutput): void => void early.push(message);
  let receive: (handover: Handover) => void;
  const offered = new Promise<Handover>((resolve) => (receive = resolve));
  const post = connectAsOutput((message) =>
    message.type === "handover" ? receive(message.handover) : hear(message),
  );
  const complain = (text: string): void => post({ type: "report", report: { type: "problem", text } });
  const blame = (cause: unknown): void => complain(`In the output window: ${messageOf(cause)}`);
  addEventListener("error", ({ message }) => blame(message));
  addEventListener("unhandledrejection", ({ reason }) => blame(reason));
  listenToHands((key) => post({ type: "key", key }));

  const loader = new MediaLoader(sketches, findStoredFile);
  const [surface, autosave] = await Promise.all([
    Surface.create({ width: 1, height: 1 }),
    Autosave.open().catch(() => undefined),
  ]);
  const attended = await isHeld(CONTROLS_LOCK);
  post({ type: "hello" });
  const unattended = attended ? navigator.locks.request(CONTROLS_LOCK, () => {}) : Promise.resolve();
  const handover = (await Promise.race([offered, unattended])) ?? (await lastAutosaved(loader));
  // Closed before it is playing, the window gives back what it was given.
  let handBack = (): Handover => handover;
  let left = false;
  const leave = (): void => {
    if (!left) post({ type: "handover", handover: handBack() });
    left = true;
  };
  addEventListener("pagehide", leave);

  const screen = new Screen();
  picture.append(screen.canvas);
  const player = new Player(await loader.restore(handover.snapshot, handover.media), surface, screen);
  player.suspended = true;
  followOutputSettings(new OutputSettings(), player, picture);
  const handler = new CommandHandler(player, loader);
  handler.listen((report) => post({ type: "report", report }));
  handler.takeOver(handover);
  await handler.settled();
  handBack = () => handler.handOver();
  const save =
    autosave && keepSaving(autosave, player, handler, complain, () => writeQuery(sketches, player.run));

  hear = async (message) => {
    if (message.type === "command") return handler.send(message.command);
    if (message.type === "preview") {
      const bitmap = await previewOf(screen);
      post({ type: "preview", picture: bitmap });
      return bitmap.close();
    }
    await handler.settled();
    if (message.type === "copy") return post({ type: "copy", copy: handler.capture({ camera: true }) });
    const saving = save?.();
    leave();
    await saving;
    close();
  };
  early.forEach(hear);
  listenToInputs(handler, sketches);
  keepAwake();
}
