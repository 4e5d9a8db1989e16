import { mountControls } from "./controls/controls.ts";
import { element } from "./dom.ts";
import { isHeld } from "../live/locks.ts";
import { Messages } from "./messages.ts";
import { offerToCarryOn } from "./perform/takes.ts";
import { OutputSettings } from "../live/output/settings.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { messageOf } from "../math/message.ts";
import { Screen } from "../render/screen.ts";
import { Surface } from "../render/surface.ts";
import { OUTPUT_LOCK } from "./output/channel.ts";
import { type Handover, CommandHandler } from "../live/commands/command-handler.ts";
import { Player } from "../live/player/player.ts";
import { openScene } from "../media/open-scene.ts";
import { MediaLoader } from "../media/media-loader.ts";
import { Autosave, findStoredFile } from "./storage/autosave.ts";
import { followFolder } from "./follow-folder.ts";
import { keepSaving } from "./storage/keep-saving.ts";
import { lastAutosaved, openingShow } from "./storage/opening.ts";
import { Remote } from "./output/remote.ts";

const gallery = import.meta.glob<string>("../../media/gallery/*.jpg", {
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
  const loader = new MediaLoader(sketches, findStoredFile);

  async function open() {
    const autosave = await Autosave.open().catch(() => {
      complain("This browser keeps nothing between visits. Save the scene before you reload.");
    });
    return { autosave, ...(await openingShow(loader, autosave?.last, complain)) };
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
  const handler = new CommandHandler(player, loader, autosave?.last?.choices);
  if (autosave) keepSaving(autosave, player, handler, complain);

  function recover(): Promise<Handover> {
    complain("The output window has gone. The piece goes on here, from its last autosave.");
    void offerToCarryOn(link, messages);
    return lastAutosaved(loader);
  }
  const link = new Remote({ handler, preview, recover });
  if (outputIsOpen) await link.join();
  link.watch((open) => {
    document.body.classList.toggle("remote", open);
    if (!open) return preview.remove();
    stage.append(preview);
    autosave?.lend();
  });
  const venue = new OutputSettings();
  venue.watch(() => {
    screen.limited = venue.values.limiter === true;
    stage.style.setProperty("--aspect", String(venue.size.width / venue.size.height));
  });

  async function openExport(kind: "video" | "still"): Promise<void> {
    const { openExportDialog } = await import("./export/index.ts");
    await openExportDialog({
      copy: async () => openScene(loader, { saved: await link.copy() }),
      kind,
      notify: (text) => messages.note(text),
      onBusy: (busy) => (player.suspended = busy || handler.away),
    });
  }
  const onExport = (kind: "video" | "still"): void =>
    void openExport(kind).catch((error: unknown) => complain(messageOf(error)));
  followFolder(link, messages);
  const firstVisit = bare && !autosave?.last;
  mountControls({ link, sketches, stage, thumbnails, messages, venue, output: link, firstVisit, onExport });
  void import("../inputs/listen.ts").then(({ listenToInputs }) =>
    listenToInputs(link, sketches, () => isHeld(OUTPUT_LOCK)),
  );
  void offerToCarryOn(link, messages);
}
