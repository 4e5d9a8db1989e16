import type { MediaParam, Values } from "../../sketch/params/param.ts";
import { sceneInPng } from "../../formats/scene/png-chunks.ts";
import {
  MAX_SCENE_BYTES,
  readSceneFile,
  SCENE_EXTENSION,
  writeSceneFile,
} from "../../formats/scene/scene-file.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { findSketch, type Sketch, type Sketches, type SketchFile } from "../../sketch/sketch.ts";
import { TAKE_EXTENSION } from "../../formats/take/format.ts";
import { collectionOf, describeDamage } from "../../sources/collection.ts";
import { type Media, needKind } from "../../sources/media.ts";
import { download, fileInput } from "../dom.ts";
import { catalog } from "../../media/catalog.ts";
import { ACCEPTS, TABLES } from "../../media/import/index.ts";
import { bytesOf } from "../../media/import/limits.ts";
import type { Link, PlayerState } from "../../live/link.ts";
import type { Messages } from "../messages.ts";
import { clipProgress, importDropped, readFrames } from "./dropped-clip.ts";
import { chosenFolder, droppedFolder, type PictureFolder } from "./picture-folder.ts";
import { readFolder } from "./read-folder.ts";
import { sketchOf } from "../../sketch/run/scene.ts";
import { FIRST_SOURCE, isPerLayer } from "../../sketch/params/layers.ts";
import type { ShownLayer } from "../panel/shown-layer.ts";

/** The most damaged files of a folder that a message names. */
const MOST_NAMED = 30;

const endsWith = (file: File, ...endings: string[]): boolean =>
  endings.some((ending) => file.name.toLowerCase().endsWith(ending));

/** Files in and out: dropped, pasted or chosen ones reach the player, and saved scenes reach the disk. */
export class Files {
  readonly #input = fileInput({}, (files) => files.forEach((file) => this.use(file, this.#key)));
  readonly #folderInput = fileInput(
    { webkitdirectory: true },
    (files) => files.length > 0 && this.use(chosenFolder(files), this.#key),
  );
  /** The parameter that the open file dialog is for. */
  #key?: string;
  /** Files are taken in the order given, however long each takes to read. */
  #queue = Promise.resolve();

  constructor(
    private readonly link: Link,
    private readonly sketches: Sketches,
    private readonly state: () => PlayerState,
    private readonly messages: Messages,
    private readonly layer: ShownLayer,
  ) {
    document.body.append(this.#input);
    catalog.clipProgress = clipProgress(messages);
    link.listen((report) => {
      if (report.type === "file") this.#download(report.file);
      if (report.type !== "saved") return;
      const { piece, seed } = report.saved.scene;
      const file = { name: `${piece}-${seed}${SCENE_EXTENSION}`, bytes: writeSceneFile(report.saved) };
      this.#download(file, ", with its pictures and its trained map");
    });

    const mark = (event: DragEvent, over: boolean): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", over);
    };
    addEventListener("dragover", (event) => mark(event, true));
    addEventListener("dragleave", (event) => mark(event, event.relatedTarget !== null));
    addEventListener("drop", (event) => {
      mark(event, false);
      const key = (event.target as Element).closest?.<HTMLElement>(".media")?.dataset.key;
      const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
      for (const item of items) {
        const entry = item.webkitGetAsEntry();
        this.use(entry?.isDirectory ? droppedFolder(entry) : item.getAsFile()!, key);
      }
    });
    addEventListener("paste", (event) => {
      // A spreadsheet copies a picture of its cells along with their text.
      const typing = (event.target as Element).matches?.("input, textarea");
      if (!typing) for (const file of event.clipboardData?.files ?? []) this.use(file);
    });
  }

  /** Opens the file dialog, for one parameter or for any file at all. */
  choose(key?: string, declared?: MediaParam): void {
    this.#key = key;
    this.#input.accept = declared
      ? ACCEPTS[declared.accepts]
      : [...Object.values(ACCEPTS), SCENE_EXTENSION, TAKE_EXTENSION].join();
    this.#input.click();
  }

  /** Opens the dialog for a folder of pictures. */
  chooseFolder(key: string): void {
    this.#key = key;
    this.#folderInput.click();
  }

  /** Gives a file or a folder to a parameter or, with no key, to wherever a file of its kind belongs. */
  use(file: File | PictureFolder, key?: string): void {
    this.#queue = this.#queue.then(async () => {
      const done = this.messages.note(`Reading ${file.name}…`);
      const using = file instanceof File ? this.#use(file, key) : this.#useFolder(file, key);
      await using.catch((error: unknown) => this.messages.failure(error));
      done();
    });
  }

  /** A folder that is dropped on no control opens on the wall, unless it holds the frames of a film. */
  async #useFolder(folder: PictureFolder, key?: string): Promise<void> {
    const files = await folder.list();
    const clip = !this.#sketch().showsFolder && (await readFrames(folder.name, files, this.messages));
    if (clip) return this.#use(clip, key);
    for await (const media of readFolder(folder.name, files, this.messages)) this.#useCollection(media, key);
  }

  #useCollection(media: Media, key?: string): void {
    const declared = key === undefined ? undefined : paramsOf(this.#sketch())[key];
    if (declared?.kind === "media") needKind(declared.accepts, media);
    const values: Values = key && declared ? { [key]: media.id } : { piece: "wall", source: media.id };
    this.link.send({ type: "set", values, media: [media] });
    const damage = describeDamage(media.name, collectionOf(media)!, MOST_NAMED);
    if (damage) this.messages.notice(damage);
  }

  async #use(file: File, key?: string): Promise<void> {
    // Some browsers and mail programs add ".zip" to what they find to be one.
    if (endsWith(file, SCENE_EXTENSION, `${SCENE_EXTENSION}.zip`)) {
      const saved = readSceneFile(await bytesOf(file, MAX_SCENE_BYTES, "scene"), `"${file.name}"`);
      return this.link.send({ type: "open", saved });
    }
    if (endsWith(file, TAKE_EXTENSION)) return this.link.send({ type: "take", action: "watch", file });
    // Given to a control, a still is a picture like any other.
    const inside = key === undefined && (await sceneInPng(file, `"${file.name}"`));
    if (inside) {
      this.link.send({ type: "open", saved: readSceneFile(inside, `"${file.name}"`), paused: true });
      this.messages.note("A still reopens its work, paused. To learn from it instead, drop it on Source.");
      return;
    }
    const declared = key === undefined ? undefined : paramsOf(this.#sketch())[key];
    const wanted = declared?.kind === "media" ? declared.accepts : undefined;
    const kind = wanted ?? (endsWith(file, ...TABLES) ? "table" : "picture");
    const media = await importDropped(kind, file, this.messages);
    if (wanted) needKind(wanted, media);
    this.link.send({
      type: "set",
      values: key && wanted ? { [key]: media.id } : this.#placeFor(media),
      media: [media],
    });
  }

  #sketch(): Sketch {
    return sketchOf(this.sketches, this.state());
  }

  /** The settings that put a file to use: in this piece if it has a place for one, or else in the first that has. */
  #placeFor({ id, kind, name }: Media): Values {
    const { piece: playing, values } = this.state();
    const own = this.layer.key("source");
    // An upper layer that shares the first one's source gets the new one with it.
    if (kind === "picture" && own !== "source" && (values[own] ?? FIRST_SOURCE) !== FIRST_SOURCE)
      return { [own]: id };
    for (const piece of [playing, ...this.sketches.keys()]) {
      const places = Object.entries(paramsOf(findSketch(this.sketches, piece))).flatMap(([key, declared]) =>
        declared.kind === "media" && declared.accepts === kind && isPerLayer(key) ? key : [],
      );
      if (places.length === 0) continue;
      const key = places.includes("source") ? "source" : places[0];
      const showsText = piece === playing && values["source.second"] === "text";
      return { piece, [key]: id, ...(key === "text.font" && !showsText && { source: "text" }) };
    }
    throw new Error(`Cannot use "${name}": no piece here takes a ${kind}.`);
  }

  #download({ name, bytes }: SketchFile, remark = ""): void {
    download(new Blob([bytes], { type: "application/octet-stream" }), name);
    this.messages.note(`Saved ${name}${remark}.`);
  }
}
