import type { Values } from "../sketch/params/param.ts";
import type { ClipJob } from "../media/import/clip/index.ts";
import type { CodecName, FrameFormat } from "./formats.ts";
import type { SavedScene } from "../formats/scene/scene-file.ts";
import type { Breeding } from "./variations/relatives.ts";
import type { Series } from "./variations/series.ts";
import type { Print } from "./paper.ts";
import type { Shot, Size } from "../render/shot.ts";
import type { Plot } from "../render/svg/drawing.ts";
import type { FolderFile } from "../sources/folder-files.ts";
import type { Media } from "../sources/media.ts";

// What `somscape render` and its page say to each other.

/** What to render. The page fetches any file that a setting names, by the setting's key. */
export interface RenderSubject {
  /** `piece`, `seed`, `preset` and parameters, as typed. */
  readonly settings: Values;
  /**
   * By a setting's key, the path of the file to fetch in place of the folder or the video that it names. A folder
   * of numbered pictures stands for itself until the page asks for it.
   */
  readonly standIns?: Readonly<Record<string, string>>;
  readonly sceneFile?: { readonly name: string; readonly bytes: Uint8Array };
  /** A take, in place of all the rest. The page fetches it a part at a time. With a soundtrack it goes by the clock. */
  readonly take?: { readonly name: string; readonly size: number; readonly byTheClock: boolean };
  /** Go on from the scene's saved moment, instead of playing it from the top. */
  readonly carryOn: boolean;
  /** The features of a soundtrack, which the piece hears from the first frame on. */
  readonly sound?: Uint8Array;
  readonly followBeat?: boolean;
}

export interface SubjectInfo {
  /** Equal for two subjects only if they play alike. */
  readonly identity: string;
  /** The seconds from the start to the moment that makes the best still. */
  readonly stillAt: number;
  readonly warnings: readonly string[];
  /** Whether its frames would differ from one graphics card to another, if each played it from the start. */
  readonly inexact: boolean;
  /** Whether it learns from a camera, which only a take records. */
  readonly live: boolean;
  /** If it shows a clip, the seconds that this lasts as it is trimmed and timed. */
  readonly clipSeconds?: number;
  readonly hasClipSound: boolean;
}

/** Video that the browser encodes by itself. */
export interface VideoEncoding {
  readonly codec: CodecName;
  /** Bits a second. Without it, enough for fine lines. */
  readonly bitrate?: number;
  readonly comment?: string;
  /** Set for parts. A hardware encoder can fall back on a software one midway, and their parts do not join. */
  readonly software?: boolean;
}

export interface PngStill {
  readonly print: Print;
  /** Puts the artist's own files, and their names, in the scene that the PNG carries. */
  readonly embedSource?: boolean;
}

export type Still = (PngStill | Plot) & { readonly shot: Omit<Shot, keyof Size | "frames" | "loop"> };

/** The page's side. It sends its output as it goes: a file's bytes by position, or frames by number. */
export interface PageApi {
  /** The name of the WebGL renderer, if it draws correctly. */
  probeGraphics(): Promise<string | undefined>;
  open(subject: RenderSubject): Promise<SubjectInfo>;
  canEncode(shot: Shot, encoding: VideoEncoding): Promise<boolean>;
  /** The frames before `to` that would flash, for the `held` of the shot that later calls are given. */
  findHeldFrames(shot: Shot, to: number): Promise<number[]>;
  /** Plays on to a frame, from the checkpoint if there is one, and gives that frame's checkpoint. */
  reach(shot: Shot, frame: number, checkpoint?: Uint8Array): Promise<Uint8Array | undefined>;
  /** Plays on to a frame, and gives a checkpoint and the segments of clips from which any machine makes the same frames up to `to`. */
  planJob(shot: Shot, frame: number, to: number): Promise<{ checkpoint?: Uint8Array; segments: string[] }>;
  /** Records from the frame reached up to, but not including, `to`. */
  record(from: number, to: number, output: VideoEncoding | FrameFormat): Promise<void>;
  /** A scene file from which another machine opens the same subject, with `carryOn`. */
  save(): Promise<Uint8Array>;
  /** A file as it is imported: for a picture, its working pixels as a PNG. */
  decode(name: string, bytes: Uint8Array, kind: Media["kind"]): Promise<Uint8Array>;
  /** Sends a folder's collection file. The page fetches each of its files by its place in the list. */
  collect(name: string, files: readonly FolderFile[]): Promise<void>;
  /** Decodes footage into the store of clips. */
  importClip(job: ClipJob): Promise<void>;
  /** Sends the sound of the subject's clip, for the length of a shot, as a WAV file. */
  clipSound(shot: Shot): Promise<void>;
  /** Finds variations of the subject. Its seed decides which. */
  vary(breeding: Omit<Breeding, "seed">): Promise<Series>;
  /** Sends a still's file, and describes it. With a scene from `vary`, it is a still of that. */
  still(still: Still, variation?: SavedScene): Promise<string>;
}

export interface Call {
  readonly method: keyof PageApi;
  readonly args: unknown[];
}

export type CallResult =
  | { readonly value?: unknown }
  | { readonly error: string; readonly noGpu: boolean; readonly contextLost: boolean };
