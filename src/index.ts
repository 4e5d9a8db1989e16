// All that a sketch may import. It loads without a DOM.

export { gradient, mixColors, toHex, toLab, toRgb } from "./math/color.ts";
export type { Color, Gradient, Lab } from "./math/color.ts";
export { atan2, cbrt, cos, exp, log, pow, sin } from "./math/portable.ts";
export { Random } from "./math/random.ts";
export { clamp, lerp, logLerp, smoothstep, TAU } from "./math/scalar.ts";
export * from "./som/index.ts";
export { classicValley } from "./sources/fractal/classic.ts";
