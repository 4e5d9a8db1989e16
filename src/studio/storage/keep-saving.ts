import { DEFAULT_GLOBALS } from "../../composition/globals.ts";
import { stageStateOf } from "../../composition/stage-state.ts";
import { type SavedScene, writeSceneFile } from "../../formats/scene/scene-file.ts";
import type { CommandHandler } from "../../live/commands/command-handler.ts";
import { onState } from "../../live/link.ts";
import type { Player } from "../../live/player/player.ts";
import { writeFiles } from "../../live/work/files.ts";
import { messageOf } from "../../math/message.ts";
import { clamp } from "../../math/scalar.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Values } from "../../sketch/params/param.ts";
import { writeQuery } from "../controls/url.ts";
import { labelFile, scenePath } from "./autosave.ts";
import { isStored, markStored, mediaFile, mediaPath } from "./media-files.ts";

const AFTER_CHANGE_MS = 500;
/** While the piece plays, its state is saved this often: more rarely if it is large, as on the GPU. */
const [LEAST_GAP_MS, MOST_GAP_MS, BYTES_PER_MS] = [10_000, 60_000, 500];
/** A map that has trained for no longer than this is not worth a stall. */
const YOUNG_TICKS = 2 * TICK_RATE;

const settingsOf = ({ scene, globals }: SavedScene): Values => ({
  ...scene.values,
  ...DEFAULT_GLOBALS,
  ...globals,
});

/** Autosaves soon after each change, now and then while playing, and as the page is left. */
export function keepSaving(
  session: string,
  player: Player,
  handler: CommandHandler,
  complain: (text: string) => void,
): void {
  /** The last save that held the state. */
  let whole: { run: unknown; settings: Values; due: number } | undefined;
  let failing = false;
  /** The save that is under way. One that a later one has overtaken is dropped. */
  let current: symbol | undefined;

  /** Unless it is `urgent`, each of its three stages waits for a frame with time to spare. */
  async function write(state: boolean, urgent: boolean): Promise<void> {
    // One that overtakes another does not wait, or on a slow machine none might ever finish.
    const waits = !urgent && !current && player.playing && !document.hidden;
    const own = (current = Symbol());
    const isOvertaken = (): Promise<boolean> =>
      player.idle.turn().then(() => own !== current || handler.away);
    if (waits && (await isOvertaken())) return;
    const [time, { run, playing }] = [Date.now(), player];
    const { saved, choices, chosenMedia } = handler.work({ state });
    const media = [...new Set([...saved.media, ...chosenMedia])];
    const fresh = media.filter((file) => !isStored(file));
    const settings = settingsOf(saved);
    const earlier = !state && whole?.run === run ? whole.settings : undefined;
    const later =
      earlier &&
      Object.fromEntries(Object.entries(settings).filter(([key, value]) => value !== earlier[key]));
    const query = writeQuery(run.sketches, run);
    const label = {
      session,
      time,
      query,
      playing,
      stage: stageStateOf(player.composition),
      choices,
      later,
      media: media.map(({ id }) => mediaPath(id)),
    };

    if (waits && (await isOvertaken())) return;
    const writes = fresh.map(mediaFile);
    const contents = later ? undefined : writeSceneFile({ ...saved, media: [] });

    if (waits && (await isOvertaken())) return;
    current = undefined;
    if (contents) {
      writes.push({ path: scenePath(session), contents });
      whole = { run, settings, due: time + clamp(contents.length / BYTES_PER_MS, LEAST_GAP_MS, MOST_GAP_MS) };
    }
    await writeFiles(...writes, labelFile(label));
    fresh.forEach(markStored);
  }

  async function save(state: boolean, urgent = false): Promise<void> {
    if (handler.away) return void (whole = undefined);
    try {
      await write(state, urgent);
      failing = false;
    } catch (error) {
      if (!failing) complain(`Could not autosave: ${messageOf(error)} Save the scene to keep it.`);
      failing = true;
      // A state that cannot be stored must not cost the settings and the cues too.
      await write(false, true).catch(() => {});
    }
  }

  /** Reading weights back from the GPU stalls the picture, so a change leaves them out unless that would lose a map. */
  function saveChange(): Promise<void> {
    const { playing, run } = player;
    return save(!playing || !run.onGpu || (whole?.run !== run && run.tick > YOUNG_TICKS));
  }

  let timer = 0;
  let { blackout } = player.composition.globals;
  onState(handler, ({ globals }) => {
    // A crash just after a blackout must not lift it.
    if (blackout !== (blackout = globals.blackout)) void save(!(player.playing && player.run.onGpu), true);
    clearTimeout(timer);
    timer = window.setTimeout(saveChange, AFTER_CHANGE_MS);
  });
  setInterval(
    () => player.playing && !document.hidden && whole && Date.now() >= whole.due && save(true),
    1000,
  );
  document.addEventListener("visibilitychange", () => document.hidden && save(true, true));
  // This comes before the next page starts to load, as `pagehide` may not.
  addEventListener("beforeunload", () => save(true, true));
}
