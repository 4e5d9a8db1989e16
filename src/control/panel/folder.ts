import type { FolderApi, Pane } from "tweakpane";
import { labelOf } from "./field.ts";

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
