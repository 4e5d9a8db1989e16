import { isHeld } from "../../live/locks.ts";
import type { OutputWindow } from "../perform/context.ts";
import { OUTPUT_LOCK } from "./session.ts";
import type { SharedPlayer } from "./shared-player.ts";

/** A studio tab's dealings with the other windows of its session. It gives the controls for the output window. */
export function linkOutputWindow(link: SharedPlayer, session: string): OutputWindow {
  // A hidden tab cannot play, so with no output window the piece goes to the tab that is in use.
  const takeFromTab = (): void => {
    if (link.owner?.isOutput === false && !document.hidden) link.takeOver();
  };
  addEventListener("focus", takeFromTab);
  document.addEventListener("visibilitychange", takeFromTab);
  link.watch(() => link.owner?.hidden && takeFromTab());

  return {
    async open(display) {
      // WebKit blocks a window that opens after an await. A second output window closes by itself.
      const wasOpen = isHeld(OUTPUT_LOCK);
      const { availLeft = 80, availTop = 80, availWidth = 960, availHeight = 540 } = display ?? {};
      // With no opener it gets a process of its own, which nothing that the controls do can hold up.
      const place = `left=${availLeft},top=${availTop},width=${availWidth},height=${availHeight}`;
      open(`output.html#${session}`, "_blank", `popup,noopener,${place}`);
      if (await wasOpen) throw new Error("An output window is already open. Reload this page to control it.");
    },
    close: () => link.takeOver(),
    watch: (watcher) => link.watch(() => watcher(link.owner?.isOutput ?? false)),
  };
}
