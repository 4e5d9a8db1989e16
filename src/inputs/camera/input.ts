import { capture, load } from "../devices.ts";
import { type Input, isStepping, onAbort } from "../input.ts";
import { readInputFile } from "../stored-files.ts";
import { FrameGrabber } from "./frames.ts";
import { showsCamera } from "../../sketch/params/layers.ts";

/** The small frames a second that a map learns from, and a take stores. */
const LOGGED_RATE = 15;
/** What to ask of a camera. A map on the CPU has far fewer nodes than even a small frame has pixels. */
const CAPTURES = {
  cpu: { size: { width: 640, height: 360 }, rate: LOGGED_RATE },
  gpu: { size: { width: 1920, height: 1080 }, rate: 2 * LOGGED_RATE },
};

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
    const { size, rate } = CAPTURES[onGpu ? "gpu" : "cpu"];
    const video = Object.assign(document.createElement("video"), {
      muted: true,
      loop: true,
      playsInline: true,
    });
    if (isFile) load(video, await readInputFile("videoFile"), context);
    else video.srcObject = await capture("video", inputs.values.camera, size, context);
    const grabber = new FrameGrabber(video);
    let frames = 0;
    // Inputs run in the window that plays the piece, so its timers are not throttled while the piece steps.
    const timer = setInterval(() => {
      if (!isStepping(controller)) return video.pause();
      if (video.paused) video.play().catch(() => {});
      if (video.readyState < video.HAVE_CURRENT_DATA) return;
      const mirror = !isFile && inputs.values.mirror;
      const bytes = frames++ % (rate / LOGGED_RATE) === 0 ? grabber.small(mirror) : undefined;
      controller.link.send({ type: "frame", bytes, sharp: onGpu ? grabber.sharp(mirror) : undefined });
    }, 1000 / rate);
    onAbort(signal, () => clearInterval(timer));
  },
};
