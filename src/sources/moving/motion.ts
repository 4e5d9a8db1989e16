import { clamp } from "../../math/scalar.ts";
import { blur } from "../blur.ts";
import type { Raster } from "../source.ts";

/** A change of this many levels, summed over the channels, is a sensor's noise; one of the second is full motion. */
const [NOISE, FULL] = [24, 96];
/** The share of a trail that is left a frame later. */
const TRAIL = 0.88;

/** How much each pixel has moved lately, from 0 to 255: its change since the last frame, over the fading trail. */
export function motionOf({ width, height, rgba }: Raster, last?: Raster): Uint8Array {
  const motion = new Uint8Array(width * height);
  if (last?.width !== width || last.height !== height) return motion;
  // A change in all pixels alike is the camera's exposure, or the room's light.
  let drift = 0;
  for (let i = 0; i < rgba.length; i++) drift += rgba[i] - last.rgba[i];
  drift /= 3 * motion.length;
  const changes = new Float32Array(motion.length);
  for (let i = 0; i < changes.length; i++) {
    let [plain, apart] = [0, 0];
    for (let at = 4 * i; at < 4 * i + 3; at++) {
      plain += Math.abs(rgba[at] - last.rgba[at]);
      apart += Math.abs(rgba[at] - last.rgba[at] - drift);
    }
    changes[i] = Math.min(plain, apart);
  }
  blur(changes, width, 1).forEach((change, i) => {
    motion[i] = Math.max(255 * clamp((change - NOISE) / (FULL - NOISE)), (last.motion?.[i] ?? 0) * TRAIL);
  });
  return motion;
}
