import { decodeFrame } from "../../sources/frames.ts";

// Answers each stored frame with its pixels, or with null. The page reports a damaged frame when it comes to it.
self.onmessage = ({ data }: MessageEvent<Uint8Array>) => {
  try {
    const { width, height, rgba } = decodeFrame(data);
    self.postMessage({ width, height, rgba }, { transfer: [rgba.buffer] });
  } catch {
    self.postMessage(null);
  }
};
