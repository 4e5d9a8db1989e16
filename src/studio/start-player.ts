import { CommandHandler } from "../live/commands/command-handler.ts";
import { OutputSettings } from "../live/output/settings.ts";
import { Player } from "../live/player/player.ts";
import { broadcast } from "../live/views/broadcast.ts";
import { openSettings } from "../live/work/settings.ts";
import { recoverUnloaded } from "../live/work/unload.ts";
import { messageOf } from "../math/message.ts";
import { drawFromOriginals } from "../media/import/folder/originals.ts";
import { catalog } from "../media/catalog.ts";
import { MediaLoader } from "../media/media-loader.ts";
import { Screen } from "../render/screen.ts";
import { Surface } from "../render/surface.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { previewOf } from "./output/preview.ts";
import { SharedPlayer } from "./output/shared-player.ts";
import { findStoredFile } from "./storage/media-files.ts";
import { moveOldWork } from "./storage/migrate.ts";
import { openWork } from "./storage/opening.ts";
import { recoverSession } from "./storage/recover.ts";

interface PlayerOptions {
  /** The element that shows the picture. */
  readonly parent: HTMLElement;
  readonly sketches: Sketches;
  /** Without one, the page begins a new session. */
  readonly session?: string;
  readonly isOutput?: boolean;
  complain(this: void, text: string): void;
  /** Called when this window goes on from the autosave, because the one that was playing has died. */
  onRecover?(this: void): void;
}

/** Offers the piece to views for as long as this window is the one that plays it. */
function broadcastAsOwner(link: SharedPlayer, player: Player, isOutput?: boolean): void {
  const output = new OutputSettings();
  let stop: (() => void) | undefined;
  link.watch(() => {
    if (link.isOwner) stop ??= broadcast(player, { settings: () => output.values, isOutput });
    else stop = void stop?.();
  });
}

/** What the studio and the output window have in common: the work, a player for it, and the link between windows. */
export async function startPlayer({
  parent,
  sketches,
  session,
  isOutput,
  complain,
  onRecover,
}: PlayerOptions) {
  drawFromOriginals();
  const loader = new MediaLoader(sketches, findStoredFile);
  async function open() {
    await recoverUnloaded().catch((error: unknown) =>
      complain(`Could not save the last changes: ${messageOf(error)}`),
    );
    await openSettings();
    await moveOldWork((error) =>
      complain(`Could not move this browser's work to the disk: ${messageOf(error)}`),
    );
    return openWork(loader, session, complain);
  }
  const [work, surface] = await Promise.all([open(), Surface.create({ width: 1, height: 1 })]);
  const screen = new Screen();
  parent.append(screen.canvas);
  const player = new Player(work.composition, surface, screen);
  player.playing = work.playing;
  const handler = new CommandHandler(player, loader, work.choices);
  const recover = () => (onRecover?.(), recoverSession(loader, work.session, complain));
  const preview = () => previewOf(player);
  const link = new SharedPlayer({
    session: work.session,
    turn: work.turn,
    handler,
    isOutput,
    recover,
    preview,
  });
  if (catalog.listing.views) broadcastAsOwner(link, player, isOutput);
  return { work, loader, player, handler, link };
}
