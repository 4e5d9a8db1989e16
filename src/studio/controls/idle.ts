const IDLE_MS = 4000;

/** Marks the body `idle` while the pointer rests. Shortcut keys leave it so, to play without the controls. */
export function watchIdle(): void {
  let timer = 0;
  const wake = (delay = IDLE_MS): void => {
    document.body.classList.remove("idle");
    clearTimeout(timer);
    timer = window.setTimeout(() => document.body.classList.add("idle"), delay);
  };
  addEventListener("pointermove", () => wake());
  addEventListener("pointerdown", () => wake(), true);
  addEventListener("focusin", () => wake());
  // A newcomer gets longer to notice that there are controls.
  wake(2 * IDLE_MS);
}
