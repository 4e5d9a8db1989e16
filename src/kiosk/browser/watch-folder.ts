import type { WatchedFile } from "../protocol.ts";
import { messageOf } from "../../math/message.ts";
import type { Media } from "../../sources/media.ts";
import { fetchMedia } from "./open-entry.ts";

export const keyOf = ({ name, stamp }: WatchedFile): string => `${stamp} ${name}`;
export const urlOf = ({ name }: WatchedFile): string => `watched?${new URLSearchParams({ name })}`;
/** The most unreadable files to try during one change of entry. */
const TRIES = 5;

/** The watched folder's pictures, in turn by name, with new ones first. It keeps none of them. */
export class WatchFolder {
  #files: readonly WatchedFile[];
  #fresh: readonly WatchedFile[] = [];

  /** `report` hears of each new picture that is taken, and of any that is refused. */
  constructor(
    files: readonly WatchedFile[],
    private readonly report: (file: WatchedFile, refusal?: string) => void,
  ) {
    this.#files = files;
  }

  get hasNew(): boolean {
    return this.#fresh.length > 0;
  }

  /** Takes what the folder holds now, in order of name. */
  update(files: readonly WatchedFile[]): void {
    const [known, waiting] = [new Set(this.#files.map(keyOf)), new Set(this.#fresh.map(keyOf))];
    this.#fresh = files.filter((file) => !known.has(keyOf(file)) || waiting.has(keyOf(file)));
    this.#files = files;
  }

  takeNew(): Promise<Media | undefined> {
    return this.#take(() => this.#fresh.at(0));
  }

  next(after = ""): Promise<Media | undefined> {
    return this.#take(() => this.#files.find(({ name }) => name > after) ?? this.#files.at(0));
  }

  named(name: string): Promise<Media | undefined> {
    return this.#take(() => this.#files.find((file) => file.name === name));
  }

  async #take(choose: () => WatchedFile | undefined): Promise<Media | undefined> {
    for (let tries = 0, file; tries < TRIES && (file = choose()); tries++) {
      const picture = await this.#read(file);
      if (picture) return picture;
    }
    return undefined;
  }

  async #read(file: WatchedFile): Promise<Media | undefined> {
    const { name } = file;
    const isOther = (other: WatchedFile): boolean => keyOf(other) !== keyOf(file);
    const isNew = !this.#fresh.every(isOther);
    this.#fresh = this.#fresh.filter(isOther);
    try {
      const picture = await fetchMedia({ url: urlOf(file), name, kind: "picture" });
      if (isNew) this.report(file);
      return picture;
    } catch (error) {
      this.#files = this.#files.filter(isOther);
      this.report(file, messageOf(error));
      return undefined;
    }
  }
}
