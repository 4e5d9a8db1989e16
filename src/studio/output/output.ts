import { listenToInputs } from "../../inputs/listen.ts";
import { type Link, onState, type PlayerState } from "../../live/link.ts";
import { heldLocks, hold } from "../../live/locks.ts";
import { keepAwake } from "../../live/output/awake.ts";
import { fillOnClick, project } from "../../live/output/projection.ts";
import { OutputSettings } from "../../live/output/settings.ts";
import { keepSending } from "../../live/work/files.ts";
import { messageOf } from "../../math/message.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { createActions } from "../controls/actions.ts";
import { listenToKeys } from "../controls/keys.ts";
import { startPlayer } from "../start-player.ts";
import { keepSaving } from "../storage/keep-saving.ts";
import { OUTPUT_LOCK, OWNER_LOCK } from "./session.ts";

/** After a reload, the page before may take this long to release its lock. */
const LOCK_MS = 3000;

/** A click or F fills the display. The keys that play the piece work here, whether or not a studio is open. */
function listenToUser(link: Link, sketches: Sketches): void {
  const fill = fillOnClick();
  let state: PlayerState | undefined;
  onState(link, (reported) => (state = reported));
  listenToKeys(Object.values(createActions(link, sketches, { toggleFullscreen: fill })), () => state);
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
  const settings = new OutputSettings();
  settings.watch(project(picture, player, () => settings));
  keepSaving(work.session, player, handler, complain);
  keepSending();
  listenToUser(link, sketches);
  listenToInputs(link, sketches);
  keepAwake();
  await link.run();
  close();
}
