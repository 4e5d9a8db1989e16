import type { Handover } from "../../live/commands/command-handler.ts";
import { readFile, writeFiles } from "../../live/work/files.ts";
import { ServerGone } from "../../live/work/request.ts";
import { messageOf } from "../../math/message.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import { openScene } from "../../media/open-scene.ts";
import { labelFile, listAutosaves, scenePath } from "./autosave.ts";
import { openAutosave, withStageState } from "./opening.ts";

const RETRY_MS = 2000;

/** Reads a session's scene file, and waits for the server if it must. */
async function waitForScene(session: string, complain: (text: string) => void): Promise<Blob | undefined> {
  for (;;) {
    try {
      return await readFile(scenePath(session));
    } catch (error) {
      if (!(error instanceof ServerGone)) throw error;
      complain("The autosave cannot be read while the studio's server is stopped. Start it again.");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * What to go on from when the window that was playing has died. The session's next autosave replaces this one, so
 * if it cannot be opened, a copy is left waiting.
 */
export async function recoverSession(
  loader: MediaLoader,
  session: string,
  complain: (text: string) => void,
): Promise<Handover> {
  const contents = await waitForScene(session, complain);
  const autosave = (await listAutosaves()).find((each) => each.session === session);
  const opened =
    contents &&
    autosave &&
    (await openAutosave(loader, autosave).catch(async (error: unknown) => {
      const copy = { ...autosave, session: crypto.randomUUID(), waiting: true };
      await writeFiles({ path: scenePath(copy.session), contents }, labelFile(copy));
      complain(`Could not open the autosave: ${messageOf(error)} That work is kept until it can be opened.`);
    }));
  const composition = withStageState(opened || (await openScene(loader)), autosave);
  return {
    snapshot: composition.snapshot(),
    cue: autosave?.stage?.cue,
    media: [],
    playing: autosave?.playing ?? true,
    changes: [[], []],
    choices: autosave?.choices,
  };
}
