/** Waits for a lock among this site's pages, and gives the way to release it. A page's end releases it too. */
export function hold(name: string, options: LockOptions = {}): Promise<() => void> {
  return new Promise((resolve, reject) => {
    navigator.locks
      .request(name, options, () => new Promise<void>((release) => resolve(release)))
      .catch(reject);
  });
}

/** The rest of each held lock's name that starts with `prefix`. */
export async function heldLocks(prefix: string): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name = "" }) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
}

export const isHeld = async (name: string): Promise<boolean> => (await heldLocks(name)).includes("");
