import { type Attributes, element } from "../render/element.ts";
import { icon, type IconName } from "./icons.ts";

export { element };

export function button(
  onClick: (event: MouseEvent) => void,
  attributes: Attributes,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** A click handler that ignores the second click of a double click. */
export const onSingleClick =
  (onClick: () => void) =>
  ({ detail }: MouseEvent): void =>
    detail > 1 ? undefined : onClick();

/** A button that shows only an icon, and has its words in a tooltip. */
export const iconButton = (name: IconName, label: string, onClick: () => void): HTMLButtonElement =>
  button(onClick, { class: "icon", title: label, "aria-label": label }, icon(name));

/** A titled dialog on the page, which Escape, its button or a click outside closes. */
export function dialog(title: string, className: string, ...children: Node[]): HTMLDialogElement {
  const close = button(() => made.close(), { class: "icon", "aria-label": "Close" }, icon("close"));
  const header = element("header", {}, element("h2", {}, title), close);
  const made = element(
    "dialog",
    { class: className, "aria-label": title },
    element("div", {}, header, ...children),
  );
  made.addEventListener("click", (event) => event.target === made && made.close());
  return document.body.appendChild(made);
}

/** A hidden input, whose `click` opens the file dialog. The same file may be chosen twice running. */
export function fileInput(attributes: Attributes, onFiles: (files: File[]) => void): HTMLInputElement {
  const input = element("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => {
    onFiles([...input.files!]);
    input.value = "";
  });
  return input;
}

/** A page is never told when a download ends, so its source is kept for this long. */
const DOWNLOAD_MS = 10 * 60_000;

/** Hands a file to the browser's downloads. */
export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
