import type { Composition } from "../../../composition/composition.ts";
import { cuesOf } from "../../../composition/cue.ts";
import { splitGlobals } from "../../../composition/globals.ts";
import { Replay } from "../../../composition/replay.ts";
import { soundScore } from "../../../composition/sound/score.ts";
import type { Warn } from "../../../composition/fit.ts";
import { readSceneFile } from "../../../formats/scene/scene-file.ts";
import { Take } from "../../../formats/take/take.ts";
import { catalog, openCatalog } from "../../../media/catalog.ts";
import { MissingClip, needClips } from "../../../media/clips/missing.ts";
import { loadGpu } from "../../../media/gpu.ts";
import { importBytes } from "../../../media/import/index.ts";
import { MediaLoader } from "../../../media/media-loader.ts";
import { openScene, WithheldFiles } from "../../../media/open-scene.ts";
import type { Values } from "../../../sketch/params/param.ts";
import { layersOf, paramsOf, readValues } from "../../../sketch/params/settings.ts";
import { USE_CPU } from "../../../sketch/run/fallback.ts";
import { namesValues, sketchFor } from "../../../sketch/run/scene.ts";
import { type Sketch } from "../../../sketch/sketch.ts";
import { GpuRefusal, needGpu } from "../../../som/backend.ts";
import { describeMissing } from "../../../sources/clip.ts";
import type { Media } from "../../../sources/media.ts";
import type { RenderSubject } from "../../protocol.ts";
import { post } from "./command-link.ts";
import { splitLayerKey } from "../../../sketch/params/layers.ts";

const { sketches } = catalog;
const isListed = (id: string): boolean => catalog.media.some((media) => media.id === id);

/** Imports each file that the settings name, and gives the settings with ids in place of paths. */
async function importFiles(sketch: Sketch, settings: Values, library: Map<string, Media>): Promise<Values> {
  const imported = { ...settings };
  for (const [typed, path] of Object.entries(settings)) {
    if (typed === "piece" || typed === "seed" || namesValues(typed)) continue;
    const [[key, value]] = Object.entries(readValues(sketch, { [typed]: path }));
    const declared = paramsOf(sketch)[key];
    const name = String(value);
    if (declared.kind !== "media" || declared.options.includes(name) || isListed(name) || library.has(name))
      continue;

    const whole = Number(layersOf(sketch).get(splitLayerKey(key)[0])!.showsFolder === true);
    const response = await post("file", { key: typed, whole }).catch((error: Error) => {
      const bundled = catalog.media.filter(({ kind }) => kind === declared.accepts).map(({ id }) => id);
      const names = [...bundled, ...declared.options].join(", ");
      throw new Error(
        `${error.message} ${key} takes a ${declared.accepts} file${names && `, or one of ${names}`}.`,
      );
    });
    const base = name.split(/[\\/]/).findLast(Boolean) ?? name;
    const media = await importBytes(declared.accepts, base, new Uint8Array(await response.arrayBuffer()));
    if (media.kind !== declared.accepts)
      throw new Error(`${key} takes a ${declared.accepts}, but "${media.name}" is a ${media.kind}.`);
    library.set(media.id, media);
    imported[typed] = media.id;
  }
  return imported;
}

/** Says which flags give a still the files that it was saved without. */
function askForFiles(error: unknown): never {
  const flagFor = (key: string): string => (key === "source" ? "--source " : `--set ${key}=`);
  if (error instanceof MissingClip)
    throw new Error(`${describeMissing(error.clip.name)} Give it with ${flagFor(error.key)}FILE.`);
  if (!(error instanceof WithheldFiles)) throw error;
  const asks = error.files.map(
    ({ kind, key }) => `the very ${kind} that it was made from, with ${flagFor(key)}FILE`,
  );
  throw new Error(`This still does not carry its files. Give it ${asks.join(", and ")}.`);
}

async function openTake(
  { name, size, byTheClock }: NonNullable<RenderSubject["take"]>,
  warn: Warn,
): Promise<Replay> {
  const read = async (from: number, to: number): Promise<Uint8Array> =>
    new Uint8Array(await (await post("take", { from, to })).arrayBuffer());
  const take = await Take.open({ name, size, read }, byTheClock);
  await needClips(take.library.values());
  if (take.onGpu) await loadGpu().then(needGpu);
  if (take.warning) warn(take.warning);
  return take.play(sketches);
}

/** Whether a composition's piece, or any of its cues, asks for the GPU. */
export function usesGpu({ run, globals }: Composition): boolean {
  return [run, ...cuesOf(globals)].some(({ values }) =>
    Object.keys(values).some((key) => splitLayerKey(key)[1] === "backend" && values[key] === "gpu"),
  );
}

/** What filming starts from. Every kind of input to `render` ends here. */
export async function openSubject(subject: RenderSubject, warn: Warn): Promise<Replay> {
  await openCatalog();
  if (subject.take) return openTake(subject.take, warn);
  const { sceneFile, carryOn } = subject;
  const saved = sceneFile && readSceneFile(sceneFile.bytes, sceneFile.name);
  const [globals, typed] = splitGlobals(subject.settings);
  const piece = typed.piece ?? saved?.scene.piece;
  const fault = catalog.faults.get(String(piece));
  if (fault) throw new Error(fault);
  const loader = new MediaLoader(sketches);
  await loader.add(saved?.media ?? []);
  const sketch = sketchFor(sketches, { ...typed, ...(piece && { piece }) }, saved?.scene.values);
  const settings = { ...globals, ...(await importFiles(sketch, typed, loader.library)) };
  const composition = await openScene(loader, {
    saved,
    settings,
    fromTop: !carryOn,
    patient: true,
    warn,
  }).catch(askForFiles);
  if (composition.run.fallback) throw new GpuRefusal(`${composition.run.fallback} ${USE_CPU}`);
  if (usesGpu(composition)) needGpu();
  return new Replay(composition, subject.sound && soundScore(subject.sound, subject.followBeat));
}
