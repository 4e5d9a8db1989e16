import { readSceneFile, type SavedScene, writeSceneFile } from "../../../formats/scene/scene-file.ts";
import { Recent } from "../../../sources/recent.ts";
import { readScene } from "../../../server/input.ts";

/** A playlist's scene files, so that one which comes round many times is read once and held once. */
export class Scenes {
  readonly #read = new Recent<Promise<SavedScene>>(16);
  readonly #written = new Map<string, Uint8Array>();

  read(path: string, name: string): Promise<SavedScene> {
    return this.#read.get([path], async () => readSceneFile(await readScene(path), `"${name}"`));
  }

  /** The bytes of a trimmed copy of the file at `path`. Equal copies are one object, so the site holds one. */
  write(path: string, trimmed: SavedScene): Uint8Array {
    const key = JSON.stringify([
      path,
      !trimmed.snapshot,
      !trimmed.withheld,
      Object.keys(trimmed.globals ?? {}),
      trimmed.media.map(({ id }) => id),
    ]);
    return this.#written.get(key) ?? this.#written.set(key, writeSceneFile(trimmed)).get(key)!;
  }
}
