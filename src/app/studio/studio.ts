import { mountControls } from "../../control/controls.ts";
import { element } from "../../control/dom.ts";
import { isHeld } from "../../control/locks.ts";
import { Messages } from "../../control/messages.ts";
import { offerToCarryOn } from "../../control/perform/takes.ts";
import { Venue } from "../../control/venue.ts";
import type { Sketches } from "../../engine/sketch.ts";
import { messageOf } from "../../math/message.ts";
import { Screen } from "../../render/screen.ts";
import { Surface } from "../../render/surface.ts";
import { OUTPUT_LOCK } from "../output/channel.ts";
import { type Handover, Host } from "../player/host.ts";
import { Player } from "../player/player.ts";
import { Shelf } from "../player/shelf.ts";
import { Autosave, findStoredFile } from "./autosave.ts";
import { followFolder } from "./follow-folder.ts";
import { keepSaving } from "./keep-saving.ts";
import { lastAutosaved, openingShow } from "./opening.ts";
import { Remote } from "./remote.ts";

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
  const [{ autosave, show, playing }, surface, outputIsOpen] = await Promise.all([
    open(),
    Surface.create({ width: 1, height: 1 }),
    isHeld(OUTPUT_LOCK),
  ]);
  const screen = new Screen();
  const preview = element("canvas", { class: "preview" });
  stage.append(screen.canvas);
  const player = new Player(show, surface, screen);
  player.playing = playing;
  const host = new Host(player, shelf);
  if (autosave) keepSaving(autosave, player, host, complain);

  function recover(): Promise<Handover> {
    complain("The output window has gone. The piece goes on here, from its last autosave.");
    void offerToCarryOn(link, messages);
    return lastAutosaved(shelf);
  }
  const link = new Remote({ host, preview, recover });
  if (outputIsOpen) await link.join();
  link.watch((open) => {
    document.body.classList.toggle("remote", open);
    if (!open) return preview.remove();
    stage.append(preview);
    autosave?.lend();
  });
  const venue = new Venue();
  venue.watch(() => {
    screen.limited = venue.values.limiter === true;
    stage.style.setProperty("--aspect", String(venue.size.width / venue.size.height));
  });

  async function openExport(kind: "video" | "still"): Promise<void> {
    const { openExportDialog } = await import("../export/index.ts");
    const { snapshot, media } = await link.copy();
    openExportDialog({
      origin: await shelf.restore(snapshot, media),
      kind,
      notify: (text) => messages.note(text),
      onBusy: (busy) => (player.suspended = busy || host.away),
    });
  }
  const onExport = (kind: "video" | "still"): void =>
    void openExport(kind).catch((error: unknown) => complain(messageOf(error)));
  followFolder(link, messages);
  const firstVisit = bare && !autosave?.last;
  mountControls({ link, sketches, stage, thumbnails, messages, venue, output: link, firstVisit, onExport });
  void import("../../control/inputs/listen.ts").then(({ listenToInputs }) =>
    listenToInputs(link, sketches, () => isHeld(OUTPUT_LOCK)),
  );
  void offerToCarryOn(link, messages);
}
