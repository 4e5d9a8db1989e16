import type { Composition } from "../../composition/composition.ts";
import { restoreStageState } from "../../composition/stage-state.ts";
import { cuesOf } from "../../composition/cue.ts";
import { readGlobals } from "../../composition/globals.ts";
import { fitCues } from "../../composition/fit.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import type { Choices } from "../../live/commands/choices.ts";
import { isHeld } from "../../live/locks.ts";
import { writeFiles } from "../../live/work/files.ts";
import { messageOf } from "../../math/message.ts";
import { catalog } from "../../media/catalog.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import { openScene } from "../../media/open-scene.ts";
import type { Value, Values } from "../../sketch/params/param.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { readQuery } from "../controls/url.ts";
import { OWNER_LOCK, requestTurn, type Turn } from "../output/session.ts";
import { type Autosave, labelFile, listAutosaves, readAutosave } from "./autosave.ts";
import { piecesOf, sketchFor } from "../../sketch/run/scene.ts";

type Complain = (text: string) => void;

/** What a page starts with. */
export interface Opened {
  readonly session: string;
  /** Missing if another window is playing the session. */
  readonly turn?: Turn;
  readonly composition: Composition;
  readonly playing: boolean;
  readonly choices?: Choices;
  /** Whether the work folder has no autosave. */
  readonly isFirst?: boolean;
  /** An autosave that could not be opened, for which the composition stands in. */
  readonly awaited?: Autosave;
}

/** An autosave's composition. It throws where a scene file would open without its trained map or a cue's values. */
export async function openAutosave(
  loader: MediaLoader,
  autosave: Autosave,
  warn?: Complain,
): Promise<Composition> {
  const saved = await readAutosave(autosave);
  const broken = [saved.scene, ...cuesOf(saved.globals ?? {})]
    .flatMap(piecesOf)
    .find((piece) => catalog.status.versions[piece] === "");
  if (broken) throw new Error(`The sketch "${broken}" has not loaded.`);
  const warnings: string[] = [];
  const composition = await openScene(loader, {
    saved,
    settings: autosave.later,
    warn: (text) => warnings.push(text),
  });
  if (composition.run.tick !== saved.scene.tick)
    throw new Error(
      composition.run.fallback ?? `Its trained map does not fit ${composition.run.sketch.title}.`,
    );
  if (warn) warnings.forEach(warn);
  return composition;
}

/** The settings in the URL, less whatever in it cannot be used. */
async function settingsInUrl(loader: MediaLoader, complain: Complain): Promise<Values> {
  const { settings, problems } = readQuery(loader.sketches, location);
  problems.forEach(complain);
  const missing = await loader.fetchFor(paramsOf(sketchFor(loader.sketches, settings)), settings);
  for (const key of missing) {
    complain(
      `The work folder does not have the file that the address names (${key}=${settings[key]}). Drop the file here, or open a saved scene, which carries its files.`,
    );
  }
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !missing.includes(key)));
}

/** The globals of the last work, less any cue whose sketch is gone. */
function usableGlobals({ sketches }: MediaLoader, last?: SavedScene): Values {
  const usable = ([key, value]: [string, Value]): [string, Value][] => {
    try {
      return Object.entries(readGlobals(sketches, { [key]: value, ...fitCues(sketches, { [key]: value }) }));
    } catch {
      return [];
    }
  };
  return Object.fromEntries(Object.entries(last?.globals ?? {}).flatMap(usable));
}

export function withStageState(composition: Composition, autosave?: Autosave): Composition {
  if (autosave?.stage) restoreStageState(composition, autosave.stage);
  return composition;
}

/** Whether a page with this address carries on from an autosave. */
const resumes = (own?: Autosave, last?: Autosave): boolean =>
  last !== undefined && (own !== undefined || location.search === "" || location.search === last.query);

/** A piece from its start, with the cues and the bin of the last work, which following a link must not wipe. */
async function begin(loader: MediaLoader, settings: Values, last?: SavedScene): Promise<Composition> {
  const withCues = openScene(loader, { settings: { ...settings, ...usableGlobals(loader, last) } });
  return withCues.catch(() => openScene(loader, { settings }));
}

/** It carries on from an autosave unless the URL asks for something else. Whatever fails falls back on the next best. */
async function openAlone(
  loader: MediaLoader,
  own: Autosave | undefined,
  last: Autosave | undefined,
  complain: Complain,
) {
  if (last && resumes(own, last)) {
    try {
      const composition = await openAutosave(loader, last, complain);
      if (last.waiting) await writeFiles(labelFile({ ...last, waiting: false }));
      return { composition, playing: last.playing || !own, ...(own && { session: own.session }) };
    } catch (error) {
      complain(
        `Could not carry on from last time: ${messageOf(error)} That work is kept until it can be opened.`,
      );
      await writeFiles(labelFile({ ...last, waiting: true }));
    }
  }
  const saved = last && (await readAutosave(last).catch(() => undefined));
  const awaited = resumes(own, last) && saved ? last : undefined;
  try {
    if (awaited) {
      const rest = { ...saved!, globals: usableGlobals(loader, saved) };
      const fromTop = () => openScene(loader, { saved: rest, fromTop: true });
      return { composition: await openScene(loader, { saved: rest }).catch(fromTop), awaited };
    }
    return { composition: await begin(loader, await settingsInUrl(loader, complain), saved) };
  } catch (error) {
    if (!resumes(own, last)) complain(`Could not open this address: ${messageOf(error)}`);
    return { composition: await begin(loader, {}, saved), awaited };
  }
}

/** Joins or carries on a `known` session. Any other work gets a new session, and so overwrites no autosave. */
export async function openWork(
  loader: MediaLoader,
  known: string | undefined,
  complain: Complain,
): Promise<Opened> {
  const autosaves = await listAutosaves();
  const own = autosaves.find(({ session }) => session === known);
  if (known && (await isHeld(OWNER_LOCK + known))) {
    // The owner will hand over the real thing. Opening its autosave now loads the pictures ahead of that.
    const composition = own && (await openAutosave(loader, own).catch(() => undefined));
    return {
      session: known,
      composition: withStageState(composition ?? (await openScene(loader)), own),
      playing: true,
    };
  }
  const last = own ?? autosaves.at(0);
  const opened = {
    session: crypto.randomUUID(),
    playing: true,
    ...(await openAlone(loader, own, last, complain)),
  };
  if (resumes(own, last)) withStageState(opened.composition, last);
  const turn = await requestTurn(opened.session, { ifAvailable: true });
  return { ...opened, turn, choices: last?.choices, isFirst: !last };
}
