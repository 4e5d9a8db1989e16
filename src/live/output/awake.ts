/** Keeps the screen on, and gives a test of whether the system has agreed. */
export function keepAwake(): () => boolean {
  let lock: WakeLockSentinel | undefined;
  const ask = async (): Promise<void> => {
    lock = await navigator.wakeLock.request().catch(() => undefined);
  };
  // The browser lets the lock go whenever the window is hidden.
  document.addEventListener("visibilitychange", ask);
  void ask();
  return () => lock?.released === false;
}
