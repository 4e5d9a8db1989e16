import { type FolderApi, Pane } from "tweakpane";
import { element } from "../dom.ts";
import { labelOf } from "../../sketch/params/label.ts";
import { sliderPlugin } from "./slider.ts";

/** A pane whose sliders follow their parameters' scales. */
export function createPane(container: HTMLElement): Pane {
  const pane = new Pane({ container });
  pane.registerPlugin(sliderPlugin);
  return pane;
}

/** Adds a folder, closed unless its name is among the `opened`, which it keeps up to date. */
export function addFolder(
  parent: Pick<Pane, "addFolder">,
  name: string,
  opened = new Set<string>(),
): FolderApi {
  const folder = parent.addFolder({ title: labelOf(name), expanded: opened.has(name) });
  const announce = (): void =>
    void (folder.element.firstElementChild!.ariaExpanded = String(folder.expanded));
  announce();
  return folder.on("fold", ({ expanded }) => {
    opened[expanded ? "add" : "delete"](name);
    announce();
  });
}

/** Adds an element of one's own as a folder's next row. */
export function addToFolder(folder: FolderApi, content: HTMLElement): void {
  const row = folder.addBlade({ view: "separator" }).element;
  row.className = "own";
  row.replaceChildren(content);
}

/** Adds a status beside a folder's title, and returns a function that sets its words. */
export function addStatus(folder: FolderApi): (words: readonly (string | false | undefined)[]) => void {
  const status = folder.element.firstElementChild!.appendChild(element("span", { class: "status" }));
  return (words) => {
    const text = words.filter(Boolean).join(" · ");
    if (status.textContent !== text) status.textContent = text;
  };
}
