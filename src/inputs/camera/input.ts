import { showsCamera } from "../../sketch/params/layers.ts";
import type { FramePixels } from "../../sources/jpeg.ts";
import { capture, load } from "../devices.ts";
import { type Input, isStepping, onAbort } from "../input.ts";
import { readInputFile } from "../stored-files.ts";
import { drawFrame } from "./draw-frame.ts";

/** Frames a second. */
const RATE = 30;
/** What to ask of a camera. A map on the CPU has far fewer nodes than even a small frame has pixels. */
const SIZES = { cpu: { width: 640, height: 360 }, gpu: { width: 1920, height: 1080 } };

/** Gives the way to make a frame's sharp picture, which stays on the GPU and is closed two frames later. */
function sharpener(): (frame: ImageBitmap, mirror: boolean) => ImageBitmap {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { alpha: false })!;
  const open: ImageBitmap[] = [];
  return (frame, mirror) => {
    if (open.length === 2) open.shift()!.close();
    open.push(drawFrame(pen, frame, SIZES.gpu.width, mirror).transferToImageBitmap());
    return open.at(-1)!;
  };
}

/** A camera or a video file. It is on only while the `live` source is in use. */
export const camera: Input = {
  title: "The camera",
  wanted({ controller: { state }, inputs: { values: settings } }) {
    const isLive = state !== undefined && showsCamera(state.values);
    return (
      isLive &&
      settings.camera !== "off" && [
        settings.camera,
        settings.camera === "file" && settings.videoFile,
        state.values.backend,
      ]
    );
  },
  async open(context) {
    const { controller, inputs, signal } = context;
    const isFile = inputs.values.camera === "file";
    const onGpu = controller.state?.values.backend === "gpu";
    const size = SIZES[onGpu ? "gpu" : "cpu"];
    const video = Object.assign(document.createElement("video"), {
      muted: true,
      loop: true,
      playsInline: true,
    });
    if (isFile) load(video, await readInputFile("videoFile"), context);
    else video.srcObject = await capture("video", inputs.values.camera, size, context);
    const sharpen = onGpu ? sharpener() : undefined;
    const worker = new Worker(new URL("./frame-worker.ts", import.meta.url), { type: "module" });
    /** One frame is made at a time, so a busy machine drops frames and never falls behind. */
    let making: { sharp?: ImageBitmap } | undefined;
    worker.addEventListener("error", () => context.fail(new Error("its frames could not be read")));
    worker.addEventListener(
      "message",
      ({ data }: MessageEvent<{ bytes: Uint8Array; pixels: FramePixels }>) => {
        controller.link.send({ type: "frame", ...data, ...making });
        making = undefined;
      },
    );
    const grab = async (): Promise<void> => {
      making = {};
      const [picture, mirror] = [await createImageBitmap(video), !isFile && inputs.values.mirror];
      making = { sharp: sharpen?.(picture, mirror) };
      worker.postMessage({ picture, mirror }, [picture]);
    };
    // Inputs run in the window that plays the piece, so its timers are not throttled while the piece steps.
    const timer = setInterval(() => {
      if (!isStepping(controller)) return video.pause();
      if (video.paused) video.play().catch(() => {});
      // A video has no picture for a moment as it loops.
      if (!making && video.readyState >= video.HAVE_CURRENT_DATA) grab().catch(() => (making = undefined));
    }, 1000 / RATE);
    onAbort(signal, () => {
      clearInterval(timer);
      worker.terminate();
    });
  },
};
