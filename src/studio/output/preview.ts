import type { Player } from "../../live/player/player.ts";
import type { SharedPlayer } from "./shared-player.ts";

const PIXELS = 640 * 360;
const GAP_MS = 25;

/** A small copy of the screen, for another window. */
export async function previewOf({ screen: { canvas }, idle }: Player): Promise<ImageBitmap> {
  await idle.turn();
  const scale = Math.min(1, Math.sqrt(PIXELS / (canvas.width * canvas.height)));
  const size = { resizeWidth: Math.ceil(canvas.width * scale), resizeQuality: "medium" } as const;
  // Sending it takes as long again.
  return createImageBitmap(canvas, size).finally(() => idle.turn());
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
    due = Infinity;
    void link.others
      .preview()
      .then(
        (picture) => canvas.getContext("bitmaprenderer")!.transferFromImageBitmap(picture),
        () => {},
      )
      .then(() => (due = performance.now() + GAP_MS));
  };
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
