import { findSketch, type Sketches } from "../../sketch/sketch.ts";
import { messageOf } from "../../math/message.ts";
import { createActions } from "./actions.ts";
import { actionButton, createDock } from "./dock.ts";
import { Files } from "./files.ts";
import { createHelp } from "./help.ts";
import { watchIdle } from "./idle.ts";
import { listenToInput } from "../../live/sketch-input.ts";
import { listenToKeys } from "./keys.ts";
import { type Link, onState, type PlayerState } from "../../live/link.ts";
import type { Messages } from "../messages.ts";
import type { FieldContext } from "../panel/media-field.ts";
import { createPanel } from "../panel/panel.ts";
import type { OutputWindow } from "../perform/context.ts";
import { createPerformSection } from "../perform/section.ts";
import { createFinder } from "../finder/entries.ts";
import { PiecePictures } from "../pictures/piece-pictures.ts";
import { SourcePictures } from "../pictures/source-pictures.ts";
import { pickPicture, pickPiece } from "./pickers.ts";
import { Pointer } from "./pointer.ts";
import { keepUrl } from "./url.ts";
import type { OutputSettings } from "../../live/output/settings.ts";
import { ShownLayer } from "../panel/shown-layer.ts";

export interface ControlsOptions {
  readonly link: Link;
  readonly sketches: Sketches;
  /** The element that shows the picture, or a preview of it. */
  readonly stage: HTMLElement;
  readonly messages: Messages;
  readonly outputSettings: OutputSettings;
  readonly output: OutputWindow;
  /** Whether this browser has never had the studio open. */
  readonly firstVisit: boolean;
  onExport(kind: "video" | "still"): void;
  /** Opens or closes the sheet of variations. */
  onVary(): void;
}

/** In a window this small the panel would crowd the picture, so it starts closed. */
const SMALL = "(max-width: 760px), (max-height: 480px)";

/** Puts all of the studio's controls on the page. They know the player only through the link. */
export function mountControls(options: ControlsOptions): void {
  const { link, sketches, stage, messages } = options;
  const { body } = document;
  const layer = new ShownLayer(link);
  let state: PlayerState;
  onState(link, (reported) => {
    state = reported;
    body.classList.toggle("beside", findSketch(sketches, state.piece).press !== undefined);
  });
  link.listen((report) => {
    if (report.type !== "problem") return;
    if (!report.remedies?.length) return messages.problem(report.text);
    messages.choose(
      report.text,
      report.remedies.map(({ label, command }) => [label, () => link.send(command)]),
    );
  });

  const files = new Files(link, sketches, () => state, messages, layer);
  const piecePictures = new PiecePictures(link, sketches, stage);
  const pointer = new Pointer(stage, link, sketches);
  const press = (action: string, pressed: boolean): void => {
    dock.querySelector(`[data-action=${action}]`)!.ariaPressed = String(pressed);
  };
  const showPanel = (shown: boolean): void => {
    panel.hidden = !shown;
    press("panel", shown);
  };
  let toldOfHiding = false;

  const actions = createActions(link, sketches, {
    pickPiece: () => pickPiece(link, sketches, piecePictures, layer, state),
    find: () => void sections.then(find),
    layer,
    toggleVariations: () => options.onVary(),
    chooseFile: () => files.choose(),
    save: () => link.send({ type: "save" }),
    export: (kind) => options.onExport(kind),
    animate: (action) => void sections.then((animate) => animate[action]()),
    toggleBrush: () => press("brush", (pointer.painting = !pointer.painting)),
    togglePanel() {
      showPanel(panel.hidden !== false || body.classList.contains("bare"));
      body.classList.remove("bare", "idle");
    },
    toggleHidden() {
      body.classList.remove("idle");
      if (body.classList.toggle("bare") && !toldOfHiding) messages.note("H brings the controls back.");
      toldOfHiding = true;
    },
    toggleFullscreen() {
      const change = document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen();
      change.catch((error: unknown) =>
        messages.problem(`The browser refused fullscreen: ${messageOf(error)}`),
      );
    },
    showHelp: () => help.showModal(),
  });

  const help = createHelp(Object.values(actions));
  const dock = createDock(link, sketches, actions, layer);
  const fields: FieldContext = {
    link,
    sourcePictures: new SourcePictures(link),
    pickPicture: (key, label, declared) => pickPicture(fields, key, label, declared, state),
    chooseFile: (key, declared) => files.choose(key, declared),
    chooseFolder: (key) => files.chooseFolder(key),
    useFile: (key, file) => files.use(file, key),
  };
  const panel = createPanel(
    sketches,
    { ...fields, piecePictures },
    layer,
    createPerformSection({ ...options, ...fields, actions }),
    [
      actionButton(link, actions, "open", "Open"),
      actionButton(link, actions, "save", "Save"),
      actionButton(link, actions, "find"),
      actionButton(link, actions, "undo"),
      actionButton(link, actions, "redo"),
    ],
  );
  stage.after(panel, dock);
  const sections = import("../inputs/sections.ts").then(({ addSections }) =>
    addSections(panel.querySelector(".body")!, { ...options, ...fields, actions }),
  );
  const find = createFinder({
    link,
    sketches,
    layer,
    panel,
    actions: Object.values(actions).filter((action) => action !== actions.find),
    showPanel() {
      if (body.classList.contains("varying")) options.onVary();
      body.classList.remove("bare", "idle");
      showPanel(true);
    },
  });
  showPanel(!matchMedia(SMALL).matches);
  press("brush", false);
  onState(link, ({ values }) => press("fill", values["frame.fit"] === "fill"));
  listenToInput(stage, {
    sketch: () => state && findSketch(sketches, state.piece),
    send: (input) => link.send({ type: "input", input }),
    onGrab: () => messages.note("The keys now go to the sketch. Escape gives them back."),
  });
  listenToKeys(Object.values(actions), () => state);
  watchIdle();
  keepUrl(link, sketches);
  explainBlackout(link, messages);
  if (options.firstVisit) welcome(options, () => files.choose());
  link.send({ type: "report" });
}

/** A blackout outlasts the page, so one that is on from the start could be taken for a fault. */
function explainBlackout(link: Link, messages: Messages): void {
  let isFirst = true;
  let dismiss: (() => void) | undefined;
  onState(link, ({ globals }) => {
    if (!globals.blackout) dismiss?.();
    else if (isFirst) dismiss = messages.notice("The blackout is still on. Press X to lift it.");
    isFirst = false;
  });
}

/** Fits the first piece to the screen, and invites a photo until one has been added. */
function welcome({ link, stage, messages }: ControlsOptions, chooseFile: () => void): void {
  const invitation = matchMedia("(pointer: fine)").matches
    ? "Drop a photo of your own anywhere on the page."
    : "Try it with a photo of your own.";
  const dismiss = messages.offer(invitation, "Choose one", chooseFile);
  let first: PlayerState | undefined;
  onState(link, (state) => {
    if (first) return state.media.length > first.media.length ? dismiss() : undefined;
    first = state;
    // The first piece is wide, and would be a strip across an upright screen.
    if (stage.clientHeight > stage.clientWidth && "source" in state.values)
      link.send({ type: "set", values: { "frame.fit": "fill" } });
  });
}
