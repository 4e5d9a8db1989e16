import type { Screen } from "../../render/screen.ts";
import type { SharedPlayer } from "./shared-player.ts";

const PIXELS = 640 * 360;
const GAP_MS = 66;
/** After this long without an answer, a preview is asked for again. */
const RETRY_MS = 2000;

/** Sends a small copy of the screen to each window that asks, while this one is playing. */
export function sendPreviews(link: SharedPlayer, { canvas }: Screen): void {
  link.channel.listen(async ({ type, from }) => {
    if (type !== "want preview" || !link.isOwner) return;
    const scale = Math.min(1, Math.sqrt(PIXELS / (canvas.width * canvas.height)));
    const resizeWidth = Math.ceil(canvas.width * scale);
    const picture = await createImageBitmap(canvas, { resizeWidth, resizeQuality: "medium" });
    link.channel.post({ type: "preview", picture, to: from });
    picture.close();
  });
}

/** Puts a preview on the stage while another window is playing. */
export function showPreviews(link: SharedPlayer, stage: HTMLElement): void {
  const canvas = Object.assign(document.createElement("canvas"), { className: "preview" });
  let due = 0;
  let frame = 0;
  // A hidden tab gets no animation frames, and so asks for no previews.
  const ask = (): void => {
    frame = requestAnimationFrame(ask);
    if (performance.now() < due) return;
    due = performance.now() + RETRY_MS;
    link.channel.post({ type: "want preview" });
  };
  link.channel.listen((message) => {
    if (message.type !== "preview") return;
    canvas.getContext("bitmaprenderer")!.transferFromImageBitmap(message.picture);
    due = performance.now() + GAP_MS;
  });
  link.watch(() => {
    const remote = link.owner !== undefined && !link.isOwner;
    document.body.classList.toggle("remote", remote);
    cancelAnimationFrame(frame);
    if (!remote) return canvas.remove();
    stage.append(canvas);
    due = 0;
    ask();
  });
}
