// A state can hold one object in two places, as `{ all, head: all[0] }` does, or two typed arrays over the same
// memory. Encoding stores each place separately, so a snapshot also lists the places that must be joined again.

type StatePath = readonly number[];
type Parts = { [key: string]: unknown };

/** Two places that hold the same object, or with `offset`, a typed array that starts so many bytes into the other. */
export interface SharedPart {
  readonly path: StatePath;
  readonly owner: StatePath;
  readonly offset?: number;
}

/** Deeper than this, a state is taken to contain itself. The encoder has the same limit. */
const MAX_DEPTH = 100;

/** The values directly inside a plain object, an array or a Map. A path counts places in this order. */
export function partsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (value instanceof Map) return [...value].flat();
  return value?.constructor === Object ? Object.values(value).filter((part) => part !== undefined) : [];
}

function replacePart(parent: unknown, index: number, part: unknown): void {
  if (Array.isArray(parent)) parent[index] = part;
  else if (parent instanceof Map) {
    const flat = partsOf(parent).with(index, part);
    parent.clear();
    for (let i = 0; i < flat.length; i += 2) parent.set(flat[i], flat[i + 1]);
  } else (parent as Parts)[Object.keys(parent as Parts)[index]] = part;
}

/** Every place in a state that shares its contents with another. */
export function findSharedParts(state: unknown): SharedPart[] {
  const [shared, seen] = [[] as SharedPart[], new Map<object, StatePath>()];
  const views = new Map<ArrayBufferLike, ArrayBufferView[]>();
  const visit = (value: unknown, parent: StatePath, index?: number): void => {
    if (typeof value !== "object" || value === null) return;
    const [path, owner] = [index === undefined ? parent : [...parent, index], seen.get(value)];
    if (path.length > MAX_DEPTH || owner?.every((step, i) => step === path[i]))
      throw new Error(
        "A piece's state must be plain data, but this one contains itself. Store an index instead.",
      );
    if (owner) return void shared.push({ path, owner });
    seen.set(value, path);
    if (ArrayBuffer.isView(value))
      (views.get(value.buffer) ?? views.set(value.buffer, []).get(value.buffer)!).push(value);
    else partsOf(value).forEach((part, i) => visit(part, path, i));
  };
  visit(state, []);

  const inside: SharedPart[] = [];
  for (const sameMemory of views.values()) {
    let [outer, ...rest] = sameMemory.sort(
      (a, b) => a.byteOffset - b.byteOffset || b.byteLength - a.byteLength,
    );
    for (const view of rest) {
      const offset = view.byteOffset - outer.byteOffset;
      if (offset + view.byteLength > outer.byteLength) outer = view;
      else inside.push({ path: seen.get(view)!, owner: seen.get(outer)!, offset });
    }
  }
  return [...inside, ...shared];
}

/** Joins the places of a decoded state that `findSharedParts` listed. */
export function joinSharedParts(state: unknown, shared: readonly SharedPart[]): void {
  const at = (path: StatePath): unknown => path.reduce((value, index) => partsOf(value)[index], state);
  for (const { path, owner, offset } of shared) {
    let part = at(owner);
    if (offset !== undefined) {
      const { constructor, length } = at(path) as Float32Array;
      part = Reflect.construct(constructor, [(part as ArrayBufferView).buffer, offset, length]);
    }
    replacePart(at(path.slice(0, -1)), path.at(-1)!, part);
  }
}
