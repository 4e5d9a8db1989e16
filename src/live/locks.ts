/** Takes a lock among this site's pages, unless it is taken, and gives the way to let it go. A page's end does too. */
export function claim(name: string, mode: LockMode = "exclusive"): Promise<(() => void) | undefined> {
  return new Promise((resolve, reject) => {
    const hold = (lock: Lock | null): Promise<void> | void =>
      lock ? new Promise((release) => resolve(release)) : resolve(undefined);
    navigator.locks.request(name, { ifAvailable: true, mode }, hold).catch(reject);
  });
}

export async function isHeld(name: string): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  return held.some((lock) => lock.name === name);
}
