import type { Composition } from "../../composition/composition.ts";
import { messageOf } from "../../math/message.ts";
import type { Messages } from "../messages.ts";
import "./dialog.css";
import markup from "./dialog.html?raw";
import { field, linkFields } from "./fields.ts";
import { keepPreview } from "./preview.ts";
import { offerSoundtrack } from "./sound.ts";
import { exportStill } from "./still.ts";
import type { Task } from "./task.ts";
import { exportVideo } from "./video.ts";

export interface ExportRequest {
  /** Gives a copy of what is on screen now. */
  copy(this: void): Promise<Composition>;
  readonly kind: "video" | "still";
  readonly messages: Messages;
  /** True while the live piece should wait. */
  onBusy(this: void, busy: boolean): void;
}

const KINDS = {
  video: { title: "Record a video", action: "Record", exporter: exportVideo },
  still: { title: "Save a still", action: "Save", exporter: exportStill },
};

/** Each kind's dialog is kept, so that it opens as it was left. */
const dialogs = new Map<string, ReturnType<typeof createDialog>>();

function createDialog(kind: ExportRequest["kind"]) {
  const dialog = Object.assign(document.createElement("dialog"), {
    className: "export",
    innerHTML: markup,
    ariaLabel: KINDS[kind].title,
  });
  for (const other of dialog.querySelectorAll(`[data-kind]:not([data-kind="${kind}"])`)) other.remove();
  const form = dialog.querySelector("form")!;
  form.querySelector("h2")!.textContent = KINDS[kind].title;
  field(form, "start").textContent = KINDS[kind].action;

  // The studio's keys rest while the dialog has them.
  dialog.onkeydown = (event) => event.stopPropagation();
  return { dialog, form, offerShape: linkFields(form) };
}

/** Shows an export's progress, or with no share, the form again. */
function show(form: HTMLFormElement, share?: number, status = "", keepable = false): void {
  const busy = share !== undefined;
  Object.assign(form.querySelector("progress")!, { hidden: !busy, value: share ?? 0 });
  form.querySelector("[role=status]")!.textContent = status;
  form.querySelector("fieldset")!.disabled = busy;
  field(form, "start").hidden = busy;
  field(form, "stop").hidden = !keepable;
}

/** Opens the dialog that records a video or saves a still of a piece. */
export async function openExportDialog({ copy, kind, messages, onBusy }: ExportRequest): Promise<void> {
  const opening = await copy();
  if (document.querySelector("dialog.export[open]")) return;
  if (!dialogs.has(kind)) dialogs.set(kind, createDialog(kind));
  const { dialog, form, offerShape } = dialogs.get(kind)!;
  const closed = new AbortController();
  const alert = form.querySelector("[role=alert]")!;
  // The piece waits behind a still's dialog, so that the artist sees what they are saving.
  const holds = kind === "still";
  let cancel: AbortController | undefined;

  const exportNow = async (canceled: AbortSignal): Promise<void> => {
    const stop = new AbortController();
    const warn = (event: Event): void => event.preventDefault();
    const task = async (): Promise<Task> => {
      const values = new FormData(form);
      // The piece has played on behind a video's dialog.
      const origin = holds ? opening : await copy();
      return {
        origin,
        form: values,
        stem: `${origin.run.piece}-${origin.run.seed}`,
        canceled,
        stopped: AbortSignal.any([canceled, stop.signal]),
        show: (...progress) => show(form, ...progress),
      };
    };
    field(form, "stop").onclick = () => stop.abort();
    alert.textContent = "";
    addEventListener("beforeunload", warn);
    onBusy(true);
    try {
      const message = await KINDS[kind].exporter(await task());
      if (message || canceled.aborted) dialog.close();
      if (message) messages[kind === "video" ? "notice" : "note"](message);
    } catch (error) {
      alert.textContent = messageOf(error);
    } finally {
      show(form);
      removeEventListener("beforeunload", warn);
      onBusy(dialog.open && holds);
    }
  };

  form.onsubmit = (event) => {
    event.preventDefault();
    if (!cancel) void exportNow((cancel = new AbortController()).signal).finally(() => (cancel = undefined));
  };
  field(form, "cancel").onclick = () => (cancel ? cancel.abort() : dialog.close());
  // A stray Escape must not throw away a long recording.
  dialog.oncancel = (event) => void (cancel && event.preventDefault());
  dialog.onclose = () => {
    if (cancel) return dialog.showModal();
    closed.abort();
    dialog.remove();
    onBusy(false);
  };
  onBusy(holds);
  if (kind === "video") offerSoundtrack(form, opening);
  const moment = opening.moment();
  offerShape(moment.stage);
  void keepPreview(form, moment, closed.signal);
  alert.textContent = "";
  document.body.append(dialog);
  dialog.showModal();
}
