import { decode, encode } from "@msgpack/msgpack";
import { type AutosaveLabel, autosaveLabel } from "../../formats/autosave.ts";
import { readSceneFile, type SavedScene, SCENE_EXTENSION } from "../../formats/scene/scene-file.ts";
import { jsonFile, listFiles, readFile } from "../../live/work/files.ts";
import type { FileWrite } from "../../live/work/outbox.ts";
import { bigEndian } from "../../math/numbers.ts";
import { idOf } from "../../sources/media-id.ts";
import type { Media } from "../../sources/media.ts";

// A session's autosave is a scene file without its media, and a label. Each media file is stored once, for all.

export type Autosave = AutosaveLabel & { readonly session: string };

export const scenePath = (session: string): string => `autosave/${session}${SCENE_EXTENSION}`;

/** An id may hold characters that a file's name may not. */
export const mediaPath = (id: string): string => `media/${idOf(new TextEncoder().encode(id))}`;

/** Bytes that are more than this go into a blob, which IndexedDB stores without two more copies in the page. */
const LARGE_BYTES = 16 << 20;

export function mediaFile({ bytes, ...entry }: Media): FileWrite {
  const path = mediaPath(entry.id);
  if (bytes.length < LARGE_BYTES) return { path, contents: encode({ ...entry, bytes }) };
  // In MessagePack, empty bytes take two, and long ones start with 0xc6 and their length.
  const head = encode({ ...entry, bytes: new Uint8Array() }).subarray(0, -2);
  return {
    path,
    contents: new Blob([head, Uint8Array.of(0xc6), bigEndian(bytes.length), bytes] as BlobPart[]),
  };
}

export const labelFile = ({ session, ...label }: Autosave): FileWrite =>
  jsonFile(`autosave/${session}.json`, label);

/** A file that the artist used on an earlier visit. */
export const findStoredFile = (id: string): Promise<Media | undefined> =>
  readFile(mediaPath(id))
    .then(async (blob) => blob && (decode(await blob.arrayBuffer()) as Media))
    .catch(() => undefined);

/** Every autosave in the work folder, newest first. */
export async function listAutosaves(): Promise<Autosave[]> {
  return Object.entries(await listFiles("autosave"))
    .flatMap(([name, json]) => {
      const label = autosaveLabel.safeParse(json).data;
      return label ? { ...label, session: name.replace(/\.json$/, "") } : [];
    })
    .sort((a, b) => b.time - a.time);
}

export async function readAutosave({ session }: Autosave): Promise<SavedScene> {
  const blob = await readFile(scenePath(session));
  if (!blob) throw new Error(`The work folder no longer has ${scenePath(session)}.`);
  return readSceneFile(new Uint8Array(await blob.arrayBuffer()), `"${scenePath(session)}"`);
}
