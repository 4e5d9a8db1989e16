import { d } from "typegpu";
import type { Config } from "../config.ts";
import { LEAF, MAX_LEVELS, Shape } from "./shaders/layouts.ts";
import type { GpuContext } from "./context.ts";

/** A map's buffers on one device. */
export interface MapBuffers {
  readonly context: GpuContext;
  readonly config: Config;
  readonly weights: GPUBuffer;
  readonly shape: GPUBuffer;
  /** The tree of boxes, from the leaves up: each level's boxes across and down, and the index of its first. */
  readonly levels: readonly d.v4u[];
}

/** Allocates a map's buffers. */
export function createBuffers(context: GpuContext, config: Config): MapBuffers {
  const { device } = context;
  const { width, height, dimensions } = config;
  const levels: d.v4u[] = [];
  for (let side = LEAF, first = 0; side === LEAF || side < 2 * Math.max(width, height); side *= 2) {
    const [across, down] = [Math.ceil(width / side), Math.ceil(height / side)];
    levels.push(d.vec4u(across, down, first, 0));
    first += across * down;
  }
  const shape = device.fill(device.createBuffer(d.sizeOf(Shape), GPUBufferUsage.UNIFORM), Shape, {
    size: d.vec2u(width, height),
    top: levels.length - 1,
    levels: Array.from({ length: MAX_LEVELS }, (_, level) => levels[level] ?? d.vec4u()),
  });
  return { context, config, shape, levels, weights: device.createBuffer(4 * width * height * dimensions) };
}
