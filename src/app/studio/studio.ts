import { mountControls } from "../../control/controls.ts";
import { messageOf } from "../../control/link.ts";
import { Messages } from "../../control/messages.ts";
import type { Sketches } from "../../engine/sketch.ts";
import { Screen } from "../../render/screen.ts";
import { Surface } from "../../render/surface.ts";
import { Host } from "../player/host.ts";
import { Player } from "../player/player.ts";
import { Shelf } from "../player/shelf.ts";
import { Autosave, findStoredFile } from "./autosave.ts";
import { keepSaving } from "./keep-saving.ts";
import { openingShow } from "./opening.ts";

const gallery = import.meta.glob<string>("../../../media/gallery/*.jpg", {
  query: "?url",
  import: "default",
  eager: true,
});
const thumbnails = new Map(
  Object.entries(gallery).map(([path, url]) => [path.replace(/^.*\/|\.jpg$/g, ""), url]),
);

/** Starts the studio in `stage`: a player, and the controls linked to it. */
export async function startStudio(stage: HTMLElement, sketches: Sketches): Promise<void> {
  const messages = new Messages();
  const bare = location.search === "";
  const complain = (text: string): void => messages.problem(text);
  const shelf = new Shelf(sketches, findStoredFile);

  async function open() {
    const autosave = await Autosave.open().catch(() => {
      complain("This browser keeps nothing between visits. Save the scene before you reload.");
    });
    return { autosave, ...(await openingShow(shelf, autosave?.last, complain)) };
  }
  const [{ autosave, show, playing }, surface] = await Promise.all([
    open(),
    Surface.create({ width: 1, height: 1 }),
  ]);
  const screen = new Screen();
  stage.append(screen.canvas);
  const player = new Player(show, surface, screen);
  player.playing = playing;
  const link = new Host(player, shelf);
  if (autosave) keepSaving(autosave, player, link, complain);

  async function openExport(kind: "video" | "still"): Promise<void> {
    const { openExportDialog } = await import("../export/index.ts");
    openExportDialog({
      run: player.run,
      kind,
      notify: (text) => messages.note(text),
      onBusy: (busy) => (player.suspended = busy),
    });
  }
  const onExport = (kind: "video" | "still"): void =>
    void openExport(kind).catch((error: unknown) => complain(messageOf(error)));
  mountControls({ link, sketches, stage, thumbnails, messages, onExport });
  if (bare && !autosave?.last && matchMedia("(pointer: fine)").matches)
    messages.note("Drop a photo of your own anywhere on the page.");
}
