import { type AutosaveLabel, autosaveLabel } from "../../formats/autosave.ts";
import { readSceneFile, type SavedScene, SCENE_EXTENSION } from "../../formats/scene/scene-file.ts";
import { jsonFile, listFiles, readFile } from "../../live/work/files.ts";
import type { FileWrite } from "../../live/work/outbox.ts";

// A session's autosave is a scene file without its media, and a label.

export type Autosave = AutosaveLabel & { readonly session: string };

export const scenePath = (session: string): string => `autosave/${session}${SCENE_EXTENSION}`;

export const labelFile = ({ session, ...label }: Autosave): FileWrite =>
  jsonFile(`autosave/${session}.json`, label);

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
