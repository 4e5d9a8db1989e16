import { bytesToHex } from "@noble/hashes/utils";
import type { FrameEncoder } from "ccapture.js";
import { type FrameDrawer, createFrameDrawer } from "../frame-drawer.ts";
import { FrameSender } from "../frame-sender.ts";
import { type PixelReader, rgbaReader, yuvReader } from "../pixels.ts";
import { toPng } from "../png.ts";
import { record, seekFilm } from "../record.ts";
import { canEncode, VideoFileEncoder } from "../video-encoder.ts";
import { STILL_SECONDS } from "../../../sketch/plain/program.ts";
import { GPU_LOST } from "../../../sketch/run/fallback.ts";
import { Film, secondsToCool } from "../../film.ts";
import type { FrameFormat } from "../../formats.ts";
import type { SubjectInfo, PageApi, Still, RenderSubject, VideoEncoding } from "../../protocol.ts";
import type { Shot } from "../../../render/shot.ts";
import { resumeScene } from "../../../formats/scene/resume.ts";
import { type SavedScene, writeSceneFile } from "../../../formats/scene/scene-file.ts";
import { Replay } from "../../../composition/replay.ts";
import { captureScene, needsOf } from "../../../formats/scene/capture.ts";
import { collect } from "../../../media/import/folder/collect.ts";
import { hashedPart } from "../../../sources/collection.ts";
import type { FolderFile } from "../../../sources/folder-files.ts";
import { Sources } from "../../../sketch/source/sources.ts";
import { Take } from "../../../formats/take/take.ts";
import { probeGraphics } from "../../../render/gl/probe.ts";
import { Surface } from "../../../render/surface.ts";
import { gpuInUse } from "../../../som/backend.ts";
import { type Media, needKind } from "../../../sources/media.ts";
import { catalog } from "../../../media/catalog.ts";
import { importAs } from "../../../media/import/index.ts";
import { type ClipJob, type ClipProgress, importClip } from "../../../media/import/clip/index.ts";
import { rewindForCamera } from "../camera-past.ts";
import { clipSoundOf } from "../clip-sound.ts";
import type { Composition } from "../../../composition/composition.ts";
import { clipSeconds, segmentsAround, segmentsOfPlain, showsClips, soundingClip } from "../filmed-clips.ts";
import { findHeldFrames, holdingFrames, isModulated, shownFrames } from "../flashes.ts";
import { slicedTarget } from "../sliced-target.ts";
import { writeStill } from "../still-file.ts";
import type { Breeding } from "../../variations/relatives.ts";
import { findSeries, type Series } from "../../variations/series.ts";
import { post } from "./command-link.ts";
import { openSubject, usesGpu } from "./open-subject.ts";
import { needsCamera } from "../../../composition/camera-use.ts";

const READERS: Readonly<Record<FrameFormat, (shot: Shot) => PixelReader>> = {
  yuv420p: yuvReader,
  rgba: (shot) => rgbaReader(shot, shot.transparent ?? false),
  png: () => async (canvas) => new Uint8Array(await (await toPng(canvas)).arrayBuffer()),
};

/** A report is a request, which costs a few milliseconds. */
const REPORT_MS = 300;
/** How much of a large file goes to the command in one request. */
const WRITE_BYTES = 4 << 20;

const write = async (bytes: Uint8Array, at: number): Promise<void> =>
  void (await post("write", { at }, bytes));

/** The browser's SHA-256 is many times as fast as the one that a tick can call. */
const digest = async (bytes: Uint8Array): Promise<string> =>
  bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)));

const clipProgress: ClipProgress = () => ({
  update: (status, share) => void post("imported", { status, share }),
});

/** Films one shot of one subject for the command, a range of frames at a time. */
export class PageRenderer implements PageApi {
  #origin!: Replay;
  #shown!: (frame: number) => number;
  #onGpu = false;
  #film!: Film;
  #draw!: FrameDrawer;
  /** The frame after the last one that was recorded. */
  #drawn = 0;
  #read: PixelReader | undefined;

  async open(subject: RenderSubject): Promise<SubjectInfo> {
    const warnings: string[] = [];
    catalog.clipProgress = clipProgress;
    const { composition, score } = (this.#origin = await openSubject(subject, (text) => warnings.push(text)));
    const { run } = composition;
    const layers = [run, ...run.layers.values()];
    const take = score instanceof Take ? score : undefined;
    this.#onGpu = take ? take.onGpu : usesGpu(composition);
    const isSavedMoment = subject.sceneFile && subject.carryOn && run.tick > 0;
    const pieces = take
      ? Object.keys(catalog.status.versions)
      : needsOf(run.sketches, { scene: run.scene(), globals: composition.globals }).pieces;
    const files = composition.mediaIds.flatMap((id) => run.library.get(id) ?? []);
    return {
      // The artist's own sketches and files count, so that frames from before and after an edit are never joined.
      identity: JSON.stringify([
        run.scene(),
        await digest(composition.fingerprint()),
        subject.sound && [await digest(subject.sound), subject.followBeat],
        pieces.map((id) => catalog.status.versions[id]),
        await Promise.all(files.map((file) => digest(hashedPart(file.bytes)))),
        take && [subject.take, [...take.hashes].at(-1)],
      ]),
      stillAt: take
        ? take.seconds
        : isSavedMoment
          ? 0
          : Math.max(
              ...layers.map(({ values, sketch }) =>
                secondsToCool(values, 0, sketch.plain ? STILL_SECONDS : 0),
              ),
            ),
      warnings: [
        ...warnings,
        ...new Set(layers.flatMap(({ values }) => new Sources(run.library).warnings(values))),
      ],
      live: !take && needsCamera(run.values, composition.globals),
      clipSeconds: take ? undefined : clipSeconds(run),
      hasClipSound: !!soundingClip(this.#origin),
      inexact: !take && this.#onGpu,
    };
  }

  canEncode = canEncode;
  probeGraphics = async (): Promise<string | undefined> => probeGraphics();

  async findHeldFrames(shot: Shot, to: number): Promise<number[]> {
    if (!this.#origin.score && !isModulated(this.#origin.composition)) return [];
    return findHeldFrames(this.#origin, shot, to, { onProgress: (share) => void post("scanned", { share }) });
  }

  /** Throws if the GPU has been lost, since whatever was last made may then be of older weights, or of none. */
  async checkGpu(): Promise<void> {
    const gpu = gpuInUse();
    if (!this.#onGpu) return;
    await gpu?.done();
    if (gpu?.losses !== 0) throw new Error(GPU_LOST);
  }

  async reach(shot: Shot, frame: number, checkpoint?: Uint8Array): Promise<Uint8Array | undefined> {
    if (!this.#film) await this.#startFilm(shot);
    if (checkpoint) this.#film.restore(checkpoint);
    await seekFilm(this.#film, this.#shown(frame), {
      onProgress: (share) => void post("seeking", { share }),
    });
    const reached = this.#film.checkpoint(this.#shown(frame));
    if (this.#origin.score instanceof Take) {
      const first = await rewindForCamera(this.#film, frame, this.#drawn, this.#shown);
      for (let next = first; next < frame; next++) {
        await this.#draw(next);
        void post("seeking", { share: (next - first) / (frame - first) });
      }
    }
    return reached;
  }

  async planJob(shot: Shot, frame: number, to: number): ReturnType<PageApi["planJob"]> {
    await this.reach(shot, frame);
    const [film, segments] = [this.#film, new Set<string>()];
    const note = (composition: Composition): void => {
      for (const address of [...segmentsAround(composition, shot), ...segmentsOfPlain(composition)])
        segments.add(address);
    };
    [this.#origin.composition, film.composition].forEach(note);
    film.onStep = note;
    const checkpoint = await film.jobCheckpoint(this.#shown(frame), this.#shown(to), this.#onGpu);
    // Only playing tells which parts of which clips the job comes to.
    if (showsClips(film.composition))
      for (let next = frame; next <= to; next++) await seekFilm(film, this.#shown(next));
    film.onStep = undefined;
    return { checkpoint, segments: [...segments] };
  }

  async record(from: number, to: number, output: VideoEncoding | FrameFormat): Promise<void> {
    const encoder = this.#encoder({ ...this.#film.shot, frames: to - from }, from, output);
    try {
      await record(this.#draw, from, to, encoder, {
        onProgress: (frames) => void post("recorded", { from, frames }),
        reportMs: REPORT_MS,
      });
      await encoder.save();
      this.#drawn = to;
    } finally {
      await encoder.dispose();
    }
  }

  async save(): Promise<Uint8Array> {
    return writeSceneFile(captureScene(this.#origin.composition));
  }

  async decode(name: string, bytes: Uint8Array, kind: Media["kind"]): Promise<Uint8Array> {
    return needKind(kind, await importAs(kind, new File([bytes as Uint8Array<ArrayBuffer>], name))).bytes;
  }

  async collect(name: string, files: readonly FolderFile[]): Promise<void> {
    const readable = files.map((file, index) => ({ ...file, read: () => post("listed", { index }) }));
    const file = await collect(name, readable, (done, total) => {
      if (done % 10 === 0) void post("collected", { done, total });
    });
    for (let at = 0; at < file.length; at += WRITE_BYTES)
      await write(file.subarray(at, at + WRITE_BYTES), at);
  }

  async importClip(job: ClipJob): Promise<void> {
    await importClip(job, clipProgress);
  }

  async clipSound(shot: Shot): Promise<void> {
    let size = 0;
    for await (const piece of clipSoundOf(this.#origin, shot))
      await write(new Uint8Array(await piece.arrayBuffer()), (size += piece.size) - piece.size);
  }

  vary(breeding: Omit<Breeding, "seed">): Promise<Series> {
    const { composition } = this.#origin;
    return findSeries(
      composition,
      { ...breeding, seed: composition.run.seed },
      (done) => void post("varied", { done, total: breeding.count }),
    );
  }

  still(still: Still, variation?: SavedScene): Promise<string> {
    const { sketches, library } = this.#origin.composition.run;
    const origin = variation ? new Replay(resumeScene(variation, sketches, library)) : this.#origin;
    let size = 0;
    return writeStill(origin, still, {
      write: (bytes) => write(bytes, (size += bytes.length) - bytes.length),
      onProgress: (stage, share) => void post(stage === "playing" ? "seeking" : "drawn", { share }),
    });
  }

  async #startFilm(shot: Shot): Promise<void> {
    const film = (this.#film = new Film(this.#origin, shot));
    const draw = createFrameDrawer(film, slicedTarget(await Surface.create(shot), shot.slice));
    this.#shown = shownFrames(shot.held);
    this.#draw = holdingFrames((frame) => film.load(frame).then(() => draw(frame)), shot.held);
  }

  #encoder(shot: Shot, from: number, output: VideoEncoding | FrameFormat): FrameEncoder {
    const read = (this.#read ??= READERS[typeof output === "string" ? output : "yuv420p"](shot));
    if (typeof output === "string")
      return new FrameSender(read, (bytes, index) => write(bytes, from + index));
    return new VideoFileEncoder(shot, output, read, ({ data, position }) => write(data, position));
  }
}
