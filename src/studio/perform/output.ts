import type { FolderApi } from "tweakpane";
import type { Params, Values } from "../../sketch/params/param.ts";
import { messageOf } from "../../math/message.ts";
import { button, element } from "../dom.ts";
import type { Link, PlayerState } from "../../live/link.ts";
import { addField } from "../panel/field.ts";
import { addToFolder } from "../panel/folder.ts";
import { viewParams, windowParams } from "../../live/output/params.ts";
import { createCornerPin } from "./corner-pin.ts";
import type { Display, PerformContext } from "./context.ts";
import { createSlices, viewLink } from "./slices.ts";

declare global {
  interface Window {
    getScreenDetails?(): Promise<EventTarget & { readonly screens: readonly Display[] }>;
  }
}

/** The buttons that open and close the output window, on a chosen display where the browser can list them. */
function createOpener({ output, messages }: PerformContext): HTMLElement {
  const complain = (error: unknown): void => messages.problem(messageOf(error));
  const opener = (words: string, display?: Display): HTMLElement =>
    button(() => void output.open(display).catch(complain), { class: "wide" }, words);
  const listDisplays = async (): Promise<void> => {
    const details = await window.getScreenDetails!();
    const named = (display: Display, i: number): HTMLElement =>
      opener(`Open on ${display.label || `display ${i + 1}`}`, display);
    const show = (): void => closed.replaceChildren(closed.firstChild!, ...details.screens.map(named));
    // A projector may be plugged in later.
    details.addEventListener("screenschange", show);
    show();
  };
  const refused = (): void =>
    complain("The browser may not list the displays. Open the window, and drag it to one.");
  const list = button(
    () => void listDisplays().catch(refused),
    { class: "wide", hidden: !window.getScreenDetails },
    "Choose a display",
  );
  const closed = element("div", { class: "stack" }, opener("Open the output window"), list);
  const opened = element(
    "div",
    { class: "stack" },
    button(() => output.close(), { class: "wide" }, "Close the output window"),
    element("p", {}, "Click in it to fill its display."),
  );
  output.watch((open) => ([closed.hidden, opened.hidden] = [open, !open]));
  return element("div", {}, closed, opened);
}

/** Adds a control for each of some output settings. */
function addSettings(folder: FolderApi, params: Params, context: PerformContext): void {
  const { outputSettings, messages } = context;
  const set = (values: Values): void => {
    try {
      outputSettings.set(values);
    } catch (error) {
      messages.problem(messageOf(error));
    }
  };
  // A control takes a new value only once its own change has been handled.
  const show = (): void =>
    queueMicrotask(() =>
      fields.forEach((field) => field.show({ values: outputSettings.values } as PlayerState)),
    );
  const link: Link = {
    listen() {},
    send(command) {
      if (command.type === "set") set(command.values);
      show();
    },
  };
  const fields = Object.entries(params).map(([key, declared]) =>
    addField(folder, key, declared, { ...context, link }),
  );
  outputSettings.watch(show);
}

/** Fills the Output folder: the window itself, and its settings. */
export function addOutput(folder: FolderApi, context: PerformContext): void {
  addToFolder(folder, createOpener(context));
  addSettings(folder, windowParams, context);
  addToFolder(folder, createCornerPin(context.outputSettings).pad);
}

/** Fills the Views folder: a link to a view, the wall's settings, and its slices. */
export function addViews(folder: FolderApi, context: PerformContext): void {
  addToFolder(folder, viewLink("", "Open a view"));
  addSettings(folder, { ...viewParams, testCard: windowParams.testCard }, context);
  addToFolder(folder, createSlices(context.outputSettings));
}
