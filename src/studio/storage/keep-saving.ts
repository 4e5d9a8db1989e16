import { onState } from "../../live/link.ts";
import { messageOf } from "../../math/message.ts";
import type { CommandHandler } from "../../live/commands/command-handler.ts";
import type { Player } from "../../live/player/player.ts";
import type { Autosave } from "./autosave.ts";

const AFTER_CHANGE_MS = 500;
/** What a crash of the browser can cost. */
const WHILE_PLAYING_MS = 10_000;

/** Autosaves soon after each change, now and then while playing, and as the page is left. It gives the way to save now. */
export function keepSaving(
  autosave: Autosave,
  player: Player,
  handler: CommandHandler,
  complain: (text: string) => void,
  query = (): string => location.search,
): () => Promise<void> {
  let timer = 0;
  let failing = false;
  const save = async (whole = true): Promise<void> => {
    if (handler.away) return;
    try {
      await autosave.save({
        ...handler.work({ state: whole }),
        query: query(),
        playing: player.playing,
      });
      failing = false;
    } catch (error) {
      if (!failing) complain(`Could not autosave: ${messageOf(error)} Save the scene to keep it.`);
      failing = true;
    }
  };
  // Reading weights back from the GPU would stall the picture, so while they move only the settings are kept.
  const saveInPassing = (): Promise<void> => save(!(player.playing && player.run.onGpu));
  onState(handler, () => {
    clearTimeout(timer);
    timer = window.setTimeout(saveInPassing, AFTER_CHANGE_MS);
  });
  setInterval(() => player.playing && !document.hidden && saveInPassing(), WHILE_PLAYING_MS);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  // This comes before the next page starts to load, as `pagehide` may not.
  addEventListener("beforeunload", () => save());
  return () => save();
}
