import type { Screen } from "../../render/screen.ts";
import type { SharedPlayer } from "./shared-player.ts";

const GAP_MS = 66;

let worker: Worker | undefined;

/** A small copy of the screen, for another window. */
export async function previewOf({ canvas }: Screen): Promise<ImageData> {
  worker ??= new Worker(new URL("./preview-worker.ts", import.meta.url), { type: "module" });
  const [picture, { port1, port2 }] = [await createImageBitmap(canvas), new MessageChannel()];
  worker.postMessage(picture, [picture, port2]);
  return new Promise<ImageData>((resolve) => (port1.onmessage = ({ data }) => resolve(data))).finally(() =>
    port1.close(),
  );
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
      .then((pixels) => createImageBitmap(pixels))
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
