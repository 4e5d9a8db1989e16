import { captureScene } from "../../formats/scene/capture.ts";
import { type Link, onState } from "../../live/link.ts";
import { writeFiles } from "../../live/work/files.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import type { Messages } from "../messages.ts";
import { type Autosave, labelFile, listAutosaves } from "./autosave.ts";
import { openAutosave } from "./opening.ts";

/**
 * Tries the autosaves that could not be opened, now and whenever a sketch changes or a file comes in. The `awaited` one takes its place
 * again if the artist has done nothing since, and any other is offered.
 */
export function retryWaiting(link: Link, loader: MediaLoader, messages: Messages, awaited?: Autosave): void {
  const opened = new Set<string>();
  let [atHand, touched] = ["", false];

  async function retry(autosave: Autosave): Promise<void> {
    const composition = await openAutosave(loader, autosave).catch(() => undefined);
    if (!composition || opened.has(autosave.session)) return;
    opened.add(autosave.session);
    const text = `Your earlier work on ${composition.run.sketch.title} can be opened again.`;
    if ((autosave.session === awaited?.session && !touched) || (await messages.ask(text, "Open it")))
      link.send({ type: "open", saved: captureScene(composition), paused: !autosave.playing });
    await writeFiles(labelFile({ ...autosave, waiting: false }));
  }

  onState(link, async ({ versions, canUndo, recording }) => {
    touched ||= canUndo || recording !== undefined;
    if (atHand === (atHand = JSON.stringify([versions, loader.library.size]))) return;
    for (const autosave of await listAutosaves()) if (autosave.waiting) void retry(autosave);
  });
}
