import { movingRaster } from "../../src/sources/picture.ts";

/**
 * A camera's frame of a tiled room under some `light`, with a sensor's `noise`. A `figure` in a striped red coat stands
 * with its middle at that share of the width. It is a sixth of the frame wide, and reaches down from a fifth of its height.
 */
export function roomFrame({ figure, light = 1, patch = 0, noise = 0, width = 96 } = {}) {
  const height = (width * 9) / 16;
  const rgba = new Uint8Array(4 * width * height).fill(255);
  let chance = noise;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const [u, v] = [x / width, y / height];
      const within = Math.abs(u - figure) < 1 / 12 && v > 0.2;
      const shade = within
        ? 30 * Math.sin(70 * (u - figure)) + 20 * Math.sin(30 * v)
        : 12 * Math.sin(40 * u) * Math.sin(20 * v);
      // Sun falls on the left half.
      const lit = light * (1 + patch * Math.max(0, 1 - 2 * u));
      chance = (Math.imul(chance, 1664525) + 1013904223) >>> 0;
      const grain = noise ? (chance >>> 29) - 3.5 : 0;
      rgba[at] = Math.min(255, lit * ((within ? 190 : 110) + shade) + grain);
      rgba[at + 1] = Math.min(255, lit * ((within ? 60 : 130) + shade) + grain);
      rgba[at + 2] = Math.min(255, lit * ((within ? 60 : 140) + shade) + grain);
    }
  }
  return movingRaster({ width, height, rgba });
}
