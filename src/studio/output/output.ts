import { listenToInputs } from "../../inputs/listen.ts";
import { heldLocks, hold } from "../../live/locks.ts";
import { keepAwake } from "../../live/output/awake.ts";
import { followOutputSettings } from "../../live/output/projection.ts";
import { OutputSettings } from "../../live/output/settings.ts";
import { keepSending } from "../../live/work/files.ts";
import { messageOf } from "../../math/message.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { startPlayer } from "../start-player.ts";
import { keepSaving } from "../storage/keep-saving.ts";
import { OUTPUT_LOCK, OWNER_LOCK } from "./session.ts";
import type { SharedPlayer } from "./shared-player.ts";

/** After a reload, the page before may take this long to release its lock. */
const LOCK_MS = 3000;

/** A click or F fills the display. Since a click leaves the keyboard here, other keys go to one studio tab. */
function listenToUser({ channel }: SharedPlayer): void {
  let tab: string | undefined;
  channel.listen(({ from }) => (tab = from));
  const fill = (): void => void document.documentElement.requestFullscreen({ navigationUI: "hide" });
  addEventListener("click", fill);
  addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", ({ key, code, shiftKey, ctrlKey, metaKey, altKey, repeat }) => {
    if (ctrlKey || metaKey) return;
    if (key.toLowerCase() === "f") fill();
    else if (tab) channel.post({ type: "key", key: { key, code, shiftKey, altKey, repeat }, to: tab });
  });
}

/** Starts the output window in `picture`. It plays the piece, and shows nothing else, until a studio tab takes it back. */
export async function startOutput(picture: HTMLElement, sketches: Sketches): Promise<void> {
  if (!(await hold(OUTPUT_LOCK, { signal: AbortSignal.timeout(LOCK_MS) }).catch(() => undefined)))
    return close();
  const session = /^#([\w-]+)$/.exec(location.hash)?.[1] ?? (await heldLocks(OWNER_LOCK)).at(0);
  // Nothing but the picture may show here, and no studio is listening yet.
  const started = await startPlayer({
    parent: picture,
    sketches,
    session,
    isOutput: true,
    complain: console.warn,
  });
  const { work, player, handler, link } = started;
  history.replaceState(null, "", `#${work.session}`);
  await hold(`${OUTPUT_LOCK}/${work.session}`);

  const complain = (text: string): void => link.report({ type: "problem", text });
  const blame = (cause: unknown): void => complain(`In the output window: ${messageOf(cause)}`);
  addEventListener("error", ({ message }) => blame(message));
  addEventListener("unhandledrejection", ({ reason }) => blame(reason));
  followOutputSettings(new OutputSettings(), player, picture);
  keepSaving(work.session, player, handler, complain);
  keepSending();
  listenToUser(link);
  listenToInputs(link, sketches);
  keepAwake();
  await link.run();
  close();
}
