import { encode } from "fast-png";
import { capture, type Input, isStepping, load, onAbort } from "../inputs/input.ts";
import { rigFile } from "../inputs/rig-files.ts";

/** A take stores every frame, so they are small and few. A map has far fewer nodes than this has pixels. */
const [LONG_SIDE, FRAME_MS] = [160, 1000 / 15];
/** Keeps the top five bits of a level, over the whole range. The rest are noise, which does not compress. */
const coarse = (level: number): number => (level & 0xf8) | (level >> 5);

/** Makes a small PNG of whatever a video shows. */
function frameGrabber(video: HTMLVideoElement): (mirror: boolean) => Uint8Array {
  const canvas = new OffscreenCanvas(1, 1);
  const pen = canvas.getContext("2d", { willReadFrequently: true, alpha: false })!;
  return (mirror) => {
    const scale = LONG_SIDE / Math.max(video.videoWidth, video.videoHeight);
    const width = (canvas.width = Math.ceil(video.videoWidth * scale));
    const height = (canvas.height = Math.ceil(video.videoHeight * scale));
    pen.imageSmoothingQuality = "medium";
    if (mirror) pen.setTransform(-1, 0, 0, 1, width, 0);
    pen.drawImage(video, 0, 0, width, height);
    const rgba = pen.getImageData(0, 0, width, height).data;
    const data = new Uint8Array(3 * width * height);
    for (let from = 0, to = 0; to < data.length; from++) if (from % 4 < 3) data[to++] = coarse(rgba[from]);
    return encode({ width, height, data, channels: 3 }, { zlib: { level: 1 } });
  };
}

/** A camera or a video file. It is on only while the `live` source is in use. */
export const camera: Input = {
  title: "The camera",
  wanted({ board: { state }, rig: { settings } }) {
    const isLive = state?.values.source === "live" || state?.values["source.second"] === "live";
    return (
      isLive &&
      settings.camera !== "off" && [settings.camera, settings.camera === "file" && settings.videoFile]
    );
  },
  async open(context) {
    const { board, rig, signal } = context;
    const isFile = rig.settings.camera === "file";
    const video = Object.assign(document.createElement("video"), {
      muted: true,
      loop: true,
      playsInline: true,
    });
    if (isFile) load(video, await rigFile("videoFile"), context);
    else video.srcObject = await capture("video", rig.settings.camera, { width: 640, height: 360 }, context);
    const grab = frameGrabber(video);
    // Inputs run in the window that shows the piece, whose timers keep time for as long as it steps.
    const timer = setInterval(() => {
      if (!isStepping(board)) return video.pause();
      if (video.paused) video.play().catch(() => {});
      if (video.readyState >= video.HAVE_CURRENT_DATA)
        board.link.send({ type: "frame", bytes: grab(!isFile && rig.settings.mirror) });
    }, FRAME_MS);
    onAbort(signal, () => clearInterval(timer));
  },
};
