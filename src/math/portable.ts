import bytes from "./kernels/portable.ts?wasm";

// Math.exp, Math.sin and their kin differ between JavaScript engines; these do not.
type Portable = Pick<Math, "exp" | "log" | "pow" | "cbrt" | "sin" | "cos" | "atan2">;
const kernel = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Portable;

/** e to the power x, the same on every machine. */
export const exp: (x: number) => number = kernel.exp;
/** The natural logarithm, the same on every machine. */
export const log: (x: number) => number = kernel.log;
/** x to the power y, the same on every machine. */
export const pow: (x: number, y: number) => number = kernel.pow;
/** The cube root, the same on every machine. */
export const cbrt: (x: number) => number = kernel.cbrt;
/** The sine of an angle in radians, the same on every machine. */
export const sin: (angle: number) => number = kernel.sin;
/** The cosine of an angle in radians, the same on every machine. */
export const cos: (angle: number) => number = kernel.cos;
/** The angle of the point (x, y) in radians, the same on every machine. */
export const atan2: (y: number, x: number) => number = kernel.atan2;
