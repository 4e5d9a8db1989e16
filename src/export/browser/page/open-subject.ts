import { importAs } from "../../../media/import/index.ts";
import { USE_CPU } from "../../../sketch/run/fallback.ts";
import type { Subject } from "../../renderer.ts";
import type { Values } from "../../../sketch/params/param.ts";
import { resumeRun } from "../../../formats/scene/resume.ts";
import { Run } from "../../../sketch/run/run.ts";
import { readSceneFile, type SavedScene } from "../../../formats/scene/scene-file.ts";
import { checkScene, createScene, type Scene, sceneMediaIds } from "../../../sketch/run/scene.ts";
import { paramsOf, readValues } from "../../../sketch/params/settings.ts";
import { cuesOf } from "../../../composition/cue.ts";
import { splitDesk } from "../../../composition/globals.ts";
import { Replay } from "../../../composition/replay.ts";
import { showMediaIds } from "../../../formats/scene/saved.ts";
import { Composition } from "../../../composition/composition.ts";
import { findSketch, type Sketch } from "../../../sketch/sketch.ts";
import { Take } from "../../../formats/take/take.ts";
import { soundScore } from "../../../composition/sound/score.ts";
import { lacking, unseal } from "../../../formats/scene/withheld.ts";
import { GpuRefusal, needGpu } from "../../../som/backend.ts";
import type { Media } from "../../../sources/media.ts";
import { loadShaperFor } from "../../../sources/text/shaper.ts";
import { catalog, openCatalog } from "../../../media/catalog.ts";
import { gpuSettled } from "../../../media/gpu.ts";
import { post } from "./command-link.ts";

const { sketches } = catalog;
const isListed = (id: string): boolean => catalog.media.some((media) => media.id === id);

/** Imports each file that the settings name, and gives the settings with ids in place of paths. */
async function importFiles(sketch: Sketch, settings: Values, library: Map<string, Media>): Promise<Values> {
  const { piece: _piece, seed: _seed, preset: _preset, ...given } = settings;
  const imported = { ...settings };
  for (const [typed, path] of Object.entries(given)) {
    const [[key, value]] = Object.entries(readValues(sketch, { [typed]: path }));
    const declared = paramsOf(sketch)[key];
    const name = String(value);
    if (declared.kind !== "media" || declared.options.includes(name) || isListed(name) || library.has(name))
      continue;

    const response = await post("file", { key: typed }).catch((error: Error) => {
      const bundled = catalog.media.filter(({ kind }) => kind === declared.accepts).map(({ id }) => id);
      const names = [...bundled, ...declared.options].join(", ");
      throw new Error(
        `${error.message} ${key} takes a ${declared.accepts} file${names && `, or one of ${names}`}.`,
      );
    });
    const file = new File([await response.blob()], name.split(/[\\/]/).at(-1)!);
    const media = await importAs(declared.accepts, file);
    if (media.kind !== declared.accepts)
      throw new Error(`${key} takes a ${declared.accepts}, but "${media.name}" is a ${media.kind}.`);
    library.set(media.id, media);
    imported[typed] = media.id;
  }
  return imported;
}

async function loadMissing(ids: readonly string[], library: Map<string, Media>): Promise<void> {
  const missing = ids.filter((id) => !library.has(id));
  for (const media of await Promise.all(missing.map((id) => catalog.load(id)))) library.set(media.id, media);
}

/** Refuses a still that was saved without a file which is needed, and which no flag has given. */
function checkWithheld(saved: SavedScene, library: Map<string, Media>, needed: Scene): void {
  const ids = sceneMediaIds(sketches, needed);
  const asks = lacking(saved, library)
    .filter(({ id }) => ids.includes(id))
    .map(
      ({ kind, key }) =>
        `the very ${kind} that it was made from, with ${key === "source" ? "--source " : `--set ${key}=`}FILE`,
    );
  if (asks.length > 0)
    throw new Error(`This still does not carry its files. Give it ${asks.join(", and ")}.`);
}

/** The saved moment itself, however long it takes to replay. */
function savedMoment(saved: SavedScene, library: Map<string, Media>): Run {
  const resumed = resumeRun(saved, sketches, library);
  if (resumed.tick === saved.scene.tick) return resumed;
  const run = new Run(saved.scene, sketches, library);
  run.seek(saved.scene.tick);
  return run;
}

async function openTake({ name, size }: NonNullable<Subject["take"]>): Promise<Replay> {
  const read = async (from: number, to: number): Promise<Uint8Array> =>
    new Uint8Array(await (await post("take", { from, to })).arrayBuffer());
  const take = await Take.open({ name, size, read });
  if (take.onGpu) needGpu();
  return take.play(sketches);
}

/** Whether a show's piece, or any of its cues, asks for the GPU. */
export function usesGpu({ run, desk }: Composition): boolean {
  return [run, ...cuesOf(desk)].some(({ values }) => values.backend === "gpu");
}

/** The show that filming starts from, with its score if it has one. Every kind of input to `render` ends here. */
export async function openSubject(subject: Subject): Promise<Replay> {
  await Promise.all([openCatalog(), gpuSettled]);
  if (subject.take) return openTake(subject.take);
  const { sceneFile } = subject;
  const [desk, settings] = splitDesk(subject.settings);
  const read = sceneFile && readSceneFile(sceneFile.bytes, sceneFile.name);
  const fault = catalog.faults.get(String(settings.piece ?? read?.scene.piece));
  if (fault) throw new Error(fault);
  await loadShaperFor(Object.values({ ...read?.desk, ...desk }));
  const library = new Map(read?.media.map((media) => [media.id, media]));
  await loadMissing(read?.withheld?.map(({ id }) => id).filter(isListed) ?? [], library);
  const show = new Composition(
    await openRun({ ...subject, settings }, read, library),
    { ...read?.desk, ...desk },
    subject.carryOn ? read?.clock : undefined,
  );
  if (show.run.fallback) throw new GpuRefusal(`${show.run.fallback} ${USE_CPU}`);
  if (usesGpu(show)) needGpu();
  await loadMissing(showMediaIds(show), library);
  return new Replay(show, subject.sound && soundScore(subject.sound));
}

async function openRun(
  { settings: typed, carryOn }: Subject,
  read: SavedScene | undefined,
  library: Map<string, Media>,
): Promise<Run> {
  const saved = read && { ...read, scene: checkScene(sketches, read.scene) };
  const sketch = findSketch(sketches, createScene(sketches, typed, saved?.scene).piece);
  const settings = await importFiles(sketch, typed, library);
  const scene = createScene(sketches, settings, saved?.scene);
  await loadShaperFor([scene, saved?.scene].flatMap((each) => Object.values(each?.values ?? {})));
  await loadShaperFor(saved?.scene.events.map(({ value }) => value) ?? []);
  if (saved) checkWithheld(saved, library, carryOn ? saved.scene : scene);
  await loadMissing(sceneMediaIds(sketches, scene), library);
  if (!saved || !carryOn) return new Run(scene, sketches, library);

  await loadMissing(sceneMediaIds(sketches, saved.scene), library);
  if (saved.scene.values.backend === "gpu" && scene.values.backend === "gpu") needGpu();
  const run = savedMoment(unseal(saved, library), library);
  run.set(settings);
  return run;
}
