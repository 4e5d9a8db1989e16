import { messageOf } from "../../control/link.ts";
import type { Watched } from "../../engine/playlist/protocol.ts";
import type { Media } from "../../sources/media.ts";
import type { Pictures } from "./conductor.ts";
import { fetchMedia } from "./stock.ts";

const keyOf = ({ name, stamp }: Watched): string => `${stamp} ${name}`;
/** A change of entry waits for no more refusals than this. */
const TRIES = 5;

/** The watched folder's pictures, in turn by name, with new ones first. It keeps none of them. */
export class Tray implements Pictures {
  #files: readonly Watched[];
  #fresh: readonly Watched[] = [];

  /** `report` hears of each new picture that is taken, and of any that is refused. */
  constructor(
    files: readonly Watched[],
    private readonly report: (file: Watched, refusal?: string) => void,
  ) {
    this.#files = files;
  }

  get hasNew(): boolean {
    return this.#fresh.length > 0;
  }

  /** Takes what the folder holds now, in order of name. */
  update(files: readonly Watched[]): void {
    const [known, waiting] = [new Set(this.#files.map(keyOf)), new Set(this.#fresh.map(keyOf))];
    this.#fresh = files.filter((file) => !known.has(keyOf(file)) || waiting.has(keyOf(file)));
    this.#files = files;
  }

  async next(after = ""): Promise<Media | undefined> {
    for (let i = 0; i < TRIES && this.#files.length > 0; i++) {
      const picture = await this.#read(
        this.#fresh[0] ?? this.#files.find(({ name }) => name > after) ?? this.#files[0],
      );
      if (picture) return picture;
    }
    return undefined;
  }

  async named(name: string): Promise<Media | undefined> {
    const file = this.#files.find((each) => each.name === name);
    return file && this.#read(file);
  }

  async #read(file: Watched): Promise<Media | undefined> {
    const { name } = file;
    const isOther = (other: Watched): boolean => keyOf(other) !== keyOf(file);
    const isNew = !this.#fresh.every(isOther);
    this.#fresh = this.#fresh.filter(isOther);
    try {
      const picture = await fetchMedia({
        url: `watched?${new URLSearchParams({ name })}`,
        name,
        kind: "picture",
      });
      if (isNew) this.report(file);
      return picture;
    } catch (error) {
      this.#files = this.#files.filter(isOther);
      this.report(file, messageOf(error));
      return undefined;
    }
  }
}
