import { cos, sin } from "../../math/portable.ts";
import { TAU } from "../../math/scalar.ts";

/** An eye that circles a point above the middle of the source. Space is the source's x and y, with z upward. */
export interface Orbit {
  /** Degrees around; at 0 the source is the right way up. */
  readonly turn: number;
  /** Degrees above the horizon. */
  readonly tilt: number;
  /** From the eye to the point, in source units. Nearer is a wider lens. */
  readonly distance: number;
  /** The point's height. */
  readonly height: number;
  /** How large things at the point look. */
  readonly zoom: number;
}

/** Points in space as a camera sees them, ready for `paint`. */
export interface Projection {
  readonly points: Float32Array;
  readonly depths: Float32Array;
  /** The eye's x, y and z. */
  readonly eye: readonly [number, number, number];
}

/** Projects points, given as x, y and z, in perspective. Depths span 2 source units, with the point at 0.5. */
export function project(space: Float32Array, { turn, tilt, distance, height, zoom }: Orbit): Projection {
  const [cosTurn, sinTurn] = [cos((TAU * turn) / 360), sin((TAU * turn) / 360)];
  const [cosTilt, sinTilt] = [cos((TAU * tilt) / 360), sin((TAU * tilt) / 360)];
  const depths = new Float32Array(space.length / 3);
  const points = new Float32Array(2 * depths.length);
  for (let i = 0; i < depths.length; i++) {
    const x = space[3 * i] - 0.5;
    const y = space[3 * i + 1] - 0.5;
    const z = space[3 * i + 2] - height;
    const front = x * sinTurn + y * cosTurn;
    const near = front * cosTilt + z * sinTilt;
    const scale = (zoom * distance) / Math.max(distance - near, 0.05);
    points[2 * i] = 0.5 + scale * (x * cosTurn - y * sinTurn);
    points[2 * i + 1] = 0.5 + scale * (front * sinTilt - z * cosTilt);
    depths[i] = 0.5 - near / 2;
  }
  const ground = distance * cosTilt;
  return {
    points,
    depths,
    eye: [0.5 + ground * sinTurn, 0.5 + ground * cosTurn, height + distance * sinTilt],
  };
}
