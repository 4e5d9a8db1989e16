// The slow stages of making a source pass through `costly`, so that a worker can do them ahead of the page. Each result
// has a name that says all that went into it, and is the same on both threads.

/** Results by their names. */
export type Results = Map<string, object>;

const names = new WeakMap<object, string>();
let fileCount = 0;
let supplied: Results = new Map();
let onWork: ((name: string, make: () => object) => object) | undefined;

/** The name of a file's bytes on this thread. A worker takes the `given` one from the page. */
export function nameFile(bytes: Uint8Array, given?: string): string {
  if (given || !names.has(bytes)) names.set(bytes, given ?? `file ${++fileCount}`);
  return names.get(bytes)!;
}

/** Marks something as decoded from a file. */
export function fromFile<Result extends object>(bytes: Uint8Array, result: Result): Result {
  names.set(result, nameFile(bytes));
  return result;
}

/**
 * What `make` gives, unless a worker has supplied it. `inputs` are plain values and earlier results. With any other
 * object among them, such as a camera's frame, the work is always done here.
 */
export function costly<Result extends object>(
  stage: string,
  inputs: readonly unknown[],
  make: () => Result,
): Result {
  const parts = inputs.map((input) =>
    input instanceof Object ? names.get(input) : JSON.stringify(input ?? null),
  );
  if (parts.includes(undefined)) return make();
  const name = `${stage}(${parts.join()})`;
  const result = supplied.get(name) ?? (onWork ? onWork(name, make) : make());
  names.set(result, name);
  return result as Result;
}

function watching(watcher: typeof onWork, run: () => void): void {
  onWork = watcher;
  try {
    run();
  } finally {
    onWork = undefined;
  }
}

/** The costly results that `run` makes. */
export function recordResults(run: () => void): Results {
  const results: Results = new Map();
  watching((name, make) => results.get(name) ?? results.set(name, make()).get(name)!, run);
  return results;
}

/** Takes a worker's results, in place of the last. */
export const supplyResults = (results: Results): void => void (supplied = results);

const STOP = new Error("There is costly work to do.");

/** Whether `run` would do costly work. It is stopped before it does any. */
export function wouldWork(run: () => void): boolean {
  try {
    watching(() => {
      throw STOP;
    }, run);
    return false;
  } catch (error) {
    if (error === STOP) return true;
    throw error;
  }
}
