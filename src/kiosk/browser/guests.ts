import { sizesFor, thumbnailsOf } from "../../media/import/folder/collect.ts";
import { rememberFiles } from "../../media/import/folder/originals.ts";
import { collectionOf } from "../../sources/collection.ts";
import { packCollection } from "../../media/import/folder/pack.ts";
import type { Thumbnails } from "../../media/import/folder/thumbnail-worker.ts";
import { importStored } from "../../media/import/index.ts";
import { messageOf } from "../../math/message.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { Entry } from "../lineup.ts";
import type { Media } from "../../sources/media.ts";
import type { FromPage, WatchedFile } from "../protocol.ts";
import { fetchFile } from "./open-entry.ts";
import { keyOf, urlOf } from "./watch-folder.ts";

/** Thumbnails are sized for one of these numbers of pictures, so that a new one seldom changes those of the others. */
const ROOMS = [256, 1024, 2500, 5000];
const LONGEST_WAIT_MS = 15_000;

const readable = (file: WatchedFile) => ({
  path: file.name,
  size: 0,
  read: () => fetchFile(urlOf(file), file.name),
});

/** All of the watched folder's pictures as one collection, for the pieces that take guests. */
export class Guests {
  /** Nothing while the folder is empty, or has not been read. */
  #media: Media | undefined;
  #reading = Promise.resolve();
  #files: readonly WatchedFile[] = [];
  /** By file, with null for one that cannot be read. */
  #made: ReadonlyMap<string, Thumbnails | null> | undefined;
  #room = 0;

  constructor(private readonly send: (message: FromPage) => void) {}

  /** Takes what the folder holds now, and reads the new files while the show plays on. */
  update(files: readonly WatchedFile[]): void {
    this.#files = files;
    this.#reading = this.#reading
      .then(() => (files === this.#files ? this.#collect(files) : undefined))
      .catch((error: unknown) => this.send({ type: "trouble", cause: messageOf(error) }));
  }

  /** Waits until the folder has been read, but not for long: the screen is dark meanwhile. */
  untilRead(): Promise<unknown> {
    return Promise.race([this.#reading, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
  }

  /** Whether an entry that is playing with these values has other guests than the folder's. */
  haveChanged({ guests = [] }: Entry, values: Values): boolean {
    return guests.some((key) => key in values && values[key] !== (this.#media?.id ?? "none"));
  }

  /** The settings that give an entry the folder's pictures, which this puts in the library. */
  settingsFor({ guests = [], watched }: Entry, { library }: MediaLoader): Values {
    const media = this.#media;
    if (media && guests.length > 0) library.set(media.id, media);
    const settings = Object.fromEntries(guests.map((key) => [key, media?.id ?? "none"]));
    return watched && "guests" in settings ? { ...settings, source: media?.id ?? "fractal" } : settings;
  }

  async #collect(files: readonly WatchedFile[]): Promise<void> {
    const before = this.#made;
    const room = ROOMS.find((most) => most >= files.length) ?? files.length;
    const unread = files.filter((file) => room !== this.#room || !before?.has(keyOf(file)));
    const read = await thumbnailsOf(unread.map(readable), sizesFor(room));
    const made = new Map(files.map((file) => [keyOf(file), before?.get(keyOf(file)) ?? null]));
    unread.forEach((file, i) => made.set(keyOf(file), read[i]));
    const pictures = files.flatMap((file) => {
      const thumbnails = made.get(keyOf(file));
      return thumbnails ? { path: file.name, ...thumbnails } : [];
    });
    this.#media =
      pictures.length > 0
        ? await importStored({ name: "watched", bytes: await packCollection(pictures) })
        : undefined;
    const whole = files.filter((file) => made.get(keyOf(file))).map(readable);
    if (this.#media) rememberFiles("watched", collectionOf(this.#media)!, whole);
    [this.#made, this.#room] = [made, room];
    for (const file of unread.filter((each) => !before?.has(keyOf(each)))) {
      const refusal = made.get(keyOf(file))
        ? undefined
        : `Cannot use "${file.name}": it cannot be read as a picture.`;
      if (before || refusal) this.send({ type: "picture", file, refusal });
    }
  }
}
