import { fromLinear, LINEAR } from "../../math/color.ts";

/** Fine enough that the darkest levels survive the trip through linear light. */
const STEPS = 1 << 13;

/** Turns RGBA levels from Display P3 into sRGB, in place. Not every browser's canvas can. */
export function fromDisplayP3(rgba: Uint8ClampedArray): void {
  const levels = Uint8ClampedArray.from({ length: STEPS + 1 }, (_, i) => 255 * fromLinear(i / STEPS));
  const level = (light: number): number => levels[(Math.min(Math.max(light, 0), 1) * STEPS + 0.5) | 0];
  for (let i = 0; i < rgba.length; i += 4) {
    const red = LINEAR[rgba[i]];
    const green = LINEAR[rgba[i + 1]];
    const blue = LINEAR[rgba[i + 2]];
    rgba[i] = level(1.22494 * red - 0.22494 * green);
    rgba[i + 1] = level(1.042057 * green - 0.042057 * red);
    rgba[i + 2] = level(1.098274 * blue - 0.019638 * red - 0.078636 * green);
  }
}
