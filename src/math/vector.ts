import type P5 from "p5";
// p5 as a whole needs a DOM, but its math does not. That part has no types of its own.
// @ts-expect-error
import addMath from "p5/math"; // oxlint-disable-line no-restricted-imports

type Method = (...given: unknown[]) => unknown;

/** Stands in for p5, with the little that its math add-ons ask of it. */
const host = {
  prototype: {},
  Vector: undefined as unknown,
  _friendlyError() {},
  registerAddon: (addon: Method) => addon(host, host.prototype, {}),
  // `add`, `mult` and others take their usual arguments only once they are decorated.
  registerDecorator(path: string, decorate: (method: Method) => Method) {
    const [, name] = path.split("p5.Vector.prototype.");
    const { prototype } = host.Vector as { prototype: Record<string, Method> };
    if (name) prototype[name] = decorate(prototype[name]);
  },
};
addMath(host);

/** A `p5.Vector`. */
export type Vector = P5.Vector & { readonly values: number[] };

/** p5's own `p5.Vector`, for `setup` and `step`, which have no `p`. A state may hold it. */
export const Vector = host.Vector as Omit<typeof P5.Vector, "prototype"> &
  (new (...values: number[]) => Vector);
