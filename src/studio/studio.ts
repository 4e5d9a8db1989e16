import { onState } from "../live/link.ts";
import { heldLocks, isHeld } from "../live/locks.ts";
import { OutputSettings } from "../live/output/settings.ts";
import { keepSending } from "../live/work/files.ts";
import { messageOf } from "../math/message.ts";
import { openScene } from "../media/open-scene.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { mountControls } from "./controls/controls.ts";
import { followFolder } from "./follow-folder.ts";
import { Messages } from "./messages.ts";
import { linkOutputWindow } from "./output/output-window.ts";
import { showPreviews } from "./output/preview.ts";
import { OUTPUT_LOCK } from "./output/session.ts";
import { offerToCarryOn } from "./perform/takes.ts";
import { startPlayer } from "./start-player.ts";
import { keepSaving } from "./storage/keep-saving.ts";
import { setTabSession, tabSession } from "./storage/tab-session.ts";
import { retryWaiting } from "./storage/waiting.ts";

const PRELOAD_MS = 1000;

/** Shows why the work is not reaching the disk, for as long as that lasts. */
function showSending(messages: Messages): void {
  let shown: { problem: string; remove(): void } | undefined;
  keepSending((problem) => {
    if (problem === shown?.problem) return;
    shown?.remove();
    shown = problem ? { problem, remove: messages.fault(problem) } : undefined;
    if (!problem) messages.note("All your work is on disk again.");
  });
}

/** Starts the studio in `stage`: a player, and the controls linked to it. */
export async function startStudio(stage: HTMLElement, sketches: Sketches): Promise<void> {
  const messages = new Messages();
  const complain = (text: string): void => messages.problem(text);
  // A page that Back restores from memory has given up its locks.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  const { work, loader, player, handler, link } = await startPlayer({
    parent: stage,
    sketches,
    session: (await heldLocks(`${OUTPUT_LOCK}/`)).at(0) ?? tabSession(),
    complain,
    onRecover() {
      complain("The window that was playing has gone. The piece goes on here, from its last autosave.");
      void offerToCarryOn(link, messages);
    },
  });
  void link.run();
  const { session, awaited } = work;
  let saving = false;
  function startSaving(): void {
    if (saving) return;
    saving = true;
    setTabSession(session);
    keepSaving(session, player, handler, complain);
  }
  // A piece that only stands in for the awaited one is not work until the artist changes it.
  if (awaited) setTabSession(awaited.session);
  else startSaving();
  onState(link, ({ canUndo, recording }) => (canUndo || recording) && startSaving());
  showSending(messages);
  showPreviews(link, stage);

  const outputSettings = new OutputSettings();
  outputSettings.watch(() => {
    const { values, size } = outputSettings;
    player.screen.limited = values.limiter === true;
    stage.style.setProperty("--aspect", String(size.width / size.height));
  });

  async function openExport(kind: "video" | "still"): Promise<void> {
    const { openExportDialog } = await import("./export/index.ts");
    await openExportDialog({
      copy: async () => openScene(loader, { saved: await link.copy() }),
      kind,
      messages,
      onBusy: (busy) => (player.suspended = busy || handler.away),
    });
  }
  let sheet: Promise<() => void> | undefined;
  async function toggleVariations(): Promise<void> {
    sheet ??= import("./variations/sheet.ts").then(({ createSheet }) => createSheet({ link, loader, stage }));
    (await sheet)();
  }
  followFolder(link, messages);
  retryWaiting(link, loader, messages, awaited);
  mountControls({
    link,
    sketches,
    stage,
    messages,
    outputSettings,
    output: linkOutputWindow(link, session),
    firstVisit: location.search === "" && work.isFirst === true,
    onVary: () => void toggleVariations().catch((error: unknown) => complain(messageOf(error))),
    onExport: (kind) => void openExport(kind).catch((error: unknown) => complain(messageOf(error))),
  });
  void import("../inputs/listen.ts").then(({ listenToInputs }) =>
    listenToInputs(link, sketches, () => isHeld(OUTPUT_LOCK)),
  );
  void offerToCarryOn(link, messages);
  // Loaded ahead of need, the dialogs still open if the server stops.
  setTimeout(() => import("./export/index.ts").catch(() => {}), PRELOAD_MS);
}
