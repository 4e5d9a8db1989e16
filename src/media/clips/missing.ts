import { clipOf, describeMissing } from "../../sources/clip.ts";
import type { Media } from "../../sources/media.ts";
import { isStored } from "./segments.ts";

/** A scene cannot be opened until it is given one of its clips, which the parameter `key` names. */
export class MissingClip extends Error {
  constructor(
    readonly clip: Media,
    readonly key: string,
  ) {
    super(`${describeMissing(clip.name)} Drop it in, and the scene opens.`);
  }
}

/** Whether two clips were decoded from the same file, perhaps by different browsers. */
export const isSameFootage = (a: Media, b: Media): boolean =>
  !!clipOf(a) && clipOf(a)!.folder === clipOf(b)?.folder;

/**
 * Gives those of some files that are clips whose frames are not on this machine. If the library has another decoding of
 * one, that takes its place and its id instead, and `found` maps the new id to the old.
 */
export async function missingClips(
  library: Map<string, Media>,
  files: readonly Media[],
  found: Map<unknown, string>,
): Promise<Media[]> {
  const missing: Media[] = [];
  for (const file of files) {
    if (!clipOf(file) || (await isStored(clipOf(file)!))) continue;
    const twin = [...library.values()].findLast((each) => each.id !== file.id && isSameFootage(file, each));
    if (twin && (await isStored(clipOf(twin)!))) {
      library.set(file.id, { ...twin, id: file.id });
      found.set(twin.id, file.id);
    } else missing.push(file);
  }
  return missing;
}

/** Refuses a take whose clips are not all on this machine, before any of it is played. */
export async function needClips(files: Iterable<Media>): Promise<void> {
  for (const file of files) {
    const clip = clipOf(file);
    if (clip && !(await isStored(clip)))
      throw new Error(
        `${describeMissing(file.name)} Copy clips/${clip.folder} from the work folder of the machine ` +
          "that recorded the take, or drop the clip on the studio.",
      );
  }
}
