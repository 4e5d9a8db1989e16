import { BIN_SIZE, binOf } from "../../composition/globals.ts";
import type { Media } from "../../sources/media.ts";
import { button, element, fileInput, iconButton } from "../dom.ts";
import { importDropped } from "../controls/dropped-clip.ts";
import { icon } from "../icons.ts";
import { ACCEPTS } from "../../media/import/index.ts";
import { newGesture, onState, type PlayerState } from "../../live/link.ts";
import { moveFocus } from "./focus.ts";
import type { PerformContext } from "./context.ts";

/** How many pictures are read at once. A large one takes a thread, and some hundreds of megabytes. */
const PARALLEL_READS = 2;

/** The bin: pictures that are kept ready, each one click from being the source. */
export function createBin({ link, messages, sourcePictures }: PerformContext): HTMLElement {
  let state: PlayerState;
  let shown: string | undefined;
  const ids = (): string[] => binOf(state.globals["bin.pictures"]);

  async function read(file: File): Promise<Media | undefined> {
    const done = messages.note(`Reading ${file.name}…`);
    try {
      const media = await importDropped("picture", file, messages);
      if (media.kind === "picture") return media;
      messages.problem(`"${file.name}" is a ${media.kind}, and the bin holds pictures.`);
    } catch (error) {
      messages.failure(error);
    } finally {
      done();
    }
    return undefined;
  }

  /** Each picture appears as it is read, in the order given, and one undo takes them all out. */
  async function addFiles(files: readonly File[]): Promise<void> {
    const [added, gesture] = [[] as string[], newGesture()];
    const reads: Promise<Media | undefined>[] = [];
    for (const i of files.keys()) {
      // A file that is unreadable, or already in the bin, takes no room, so that is known only as each is read.
      if (new Set([...ids(), ...added]).size >= BIN_SIZE)
        return messages.problem(
          `The bin holds ${BIN_SIZE} pictures, so ${files.length - i} of these are left out. Remove some to make room.`,
        );
      reads.push(...files.slice(reads.length, i + PARALLEL_READS).map(read));
      const picture = await reads[i];
      if (!picture) continue;
      added.push(picture.id);
      link.send({ type: "bin", id: picture.id, kept: true, media: [picture], gesture });
    }
  }

  function createTile(id: string, i: number): HTMLElement {
    const name = state.media.find((entry) => entry.id === id)?.name ?? id;
    const tile = element(
      "li",
      { "data-id": id },
      button(
        () => link.send({ type: "set", values: { bin: i + 1 } }),
        { class: "tile", "data-key": `bin=${i + 1}`, title: name, "aria-label": name },
        sourcePictures.create(id),
        element("span", {}, String(i + 1)),
      ),
      iconButton("close", `Remove ${name} from the bin`, () => {
        link.send({ type: "bin", id, kept: false });
        moveFocus(tile, choose);
      }),
    );
    return tile;
  }

  const input = fileInput({ accept: ACCEPTS.picture, multiple: true }, addFiles);
  const tiles = element("ol");
  const choose = button(() => input.click(), { class: "worded wide" }, icon("plus"), "Add pictures");
  const keep = button(
    () => link.send({ type: "bin", id: String(state.values.source), kept: true }),
    { class: "worded wide" },
    "Add the source",
  );
  const bin = element(
    "div",
    { class: "bin" },
    tiles,
    element("div", { class: "switches" }, choose, keep),
    input,
  );
  bin.addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.remove("dropping");
    void addFiles([...event.dataTransfer!.files]);
  });

  onState(link, (reported) => {
    state = reported;
    const [list, { source }] = [ids(), state.values];
    if (shown !== (shown = list.join())) tiles.replaceChildren(...list.map(createTile));
    for (const tile of tiles.querySelectorAll("li")) tile.ariaCurrent = String(tile.dataset.id === source);
    choose.disabled = list.length >= BIN_SIZE;
    keep.disabled =
      choose.disabled || list.includes(String(source)) || !state.media.some(({ id }) => id === source);
  });
  return bin;
}
