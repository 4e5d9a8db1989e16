import { clamp, smoothstep } from "../../math/scalar.ts";
import type { Lattice } from "./lattice.ts";

/** The light on a sheet at each node, each from 0 to 1. */
export interface Lighting {
  /** From a low sun beyond the lattice's first node, less the shadows that the sheet casts on itself. */
  readonly sun: Float32Array;
  /** From a soft lamp beside the eye. */
  readonly fill: Float32Array;
  /** The sun's highlight. */
  readonly gleam: Float32Array;
}

/** The way to the sun, as a unit vector. */
const [SUN_X, SUN_Y, SUN_Z] = [-0.8, -0.36, 0.48];

/** Lights a lattice whose nodes are x, y and z in space. */
export function lightSheet(
  space: Float32Array,
  { width, height }: Lattice,
  eye: readonly [number, number, number],
): Lighting {
  const [sun, fill, gleam, horizon] = [0, 1, 2, 3].map(() => new Float32Array(width * height));
  const climb = SUN_Z / (SUN_X * SUN_X + SUN_Y * SUN_Y);
  const leftShare = SUN_X / (SUN_X + SUN_Y);
  for (let y = 0, node = 0; y < height; y++) {
    for (let x = 0; x < width; x++, node++) {
      const at = 3 * node;
      const left = x > 0 ? at - 3 : at;
      const right = x < width - 1 ? at + 3 : at;
      const up = y > 0 ? at - 3 * width : at;
      const down = y < height - 1 ? at + 3 * width : at;
      const ax = space[right] - space[left];
      const ay = space[right + 1] - space[left + 1];
      const az = space[right + 2] - space[left + 2];
      const bx = space[down] - space[up];
      const by = space[down + 1] - space[up + 1];
      const bz = space[down + 2] - space[up + 2];
      const nx = ay * bz - az * by;
      const ny = az * bx - ax * bz;
      const nz = ax * by - ay * bx;
      const ex = eye[0] - space[at];
      const ey = eye[1] - space[at + 1];
      const ez = eye[2] - space[at + 2];
      const unit = 1 / (Math.sqrt(nx * nx + ny * ny + nz * nz) + 1e-20);
      const eyeUnit = 1 / Math.sqrt(ex * ex + ey * ey + ez * ez);
      const toSun = (nx * SUN_X + ny * SUN_Y + nz * SUN_Z) * unit;
      const toEye = (nx * ex + ny * ey + nz * ez) * unit * eyeUnit;

      // Heights are measured along the sun's rays, and the highest so far is handed on down the lattice.
      const level = space[at + 2] - climb * (space[at] * SUN_X + space[at + 1] * SUN_Y);
      const before =
        leftShare * (x > 0 ? horizon[node - 1] : level) +
        (1 - leftShare) * (y > 0 ? horizon[node - width] : level);
      horizon[node] = Math.max(level, before);
      const clear = smoothstep(0.02, -0.002, before - level);

      // Blinn's highlight: the normal against the vector halfway between the sun and the eye.
      const between = (ex * SUN_X + ey * SUN_Y + ez * SUN_Z) * eyeUnit;
      let shine = clamp((toSun + toEye) / Math.sqrt(2.001 + 2 * between));
      for (let i = 0; i < 5; i++) shine *= shine;
      sun[node] = clear * clamp(toSun);
      const aside = (ny * ex - nx * ey) * unit * eyeUnit * Math.sign(toEye);
      fill[node] = clamp(0.25 + 0.45 * Math.abs(toEye) + 0.6 * aside);
      gleam[node] = clear * shine;
    }
  }
  return { sun, fill, gleam };
}
