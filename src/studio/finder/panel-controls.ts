// Reads the panel's own elements, so that a control that is added to any section can be found with no more code.

import type { Findable } from "./match.ts";

/** A labeled row, which may hold several elements that take the focus. */
const ROW = ".tp-lblv, .pair";
const FOCUSABLE = "button, select, textarea, a[href], input:not([type=file]), [tabindex='0']";
const FOLDER = ".tp-fldv";
/** The events that show that the artist has gone on to something else. */
const LEAVING = ["keydown", "click"];

const titleOf = (folder: Element): string => folder.querySelector(".tp-fldv_t")!.textContent;

/** The folders around an element, from the outside in. */
function foldersAround(element: Element): Element[] {
  const folder = element.parentElement!.closest(FOLDER);
  return folder ? [...foldersAround(folder), folder] : [];
}

function describe(control: HTMLElement): Findable {
  const isFolder = control.matches(".tp-fldv_b");
  const folders = foldersAround(control).map(titleOf);
  const words = control.matches(ROW) ? control.firstElementChild!.textContent : control.ariaLabel;
  const label = isFolder ? folders.pop()! : words || control.textContent;
  const sections = folders.filter((title) => title !== "All controls");
  return {
    label,
    place: [...sections, control.closest("[role=group]")?.ariaLabel].filter(Boolean).join(" › "),
    key: control.dataset.key,
    help: control.title,
    unused: control.matches(".tp-v-hidden") ? "Not in use now." : undefined,
  };
}

/** The panel's folders, rows and buttons, but for those of an action, which is listed with its key. */
export function listPanelControls(panel: HTMLElement): (Findable & { readonly element: HTMLElement })[] {
  for (const folder of panel.querySelectorAll(FOLDER)) folder.dispatchEvent(new Event("fill"));
  const body = panel.querySelector(".body")!;
  const all = [...body.querySelectorAll<HTMLElement>(`${ROW}, ${FOCUSABLE}`)]
    .filter((each) => !each.parentElement!.closest(ROW) && !each.matches("[data-action], li .icon"))
    .filter((each) => !body.contains(each.closest(`[hidden], ${FOLDER}.tp-v-hidden`)))
    .map((element) => ({ ...describe(element), element }));
  // Each free slot for an LFO has the same hidden rows.
  return all.filter(
    (control, i) =>
      control.label &&
      !all.some(
        ({ label, place, unused }, other) =>
          control.unused && label === control.label && place === control.place && (other < i || !unused),
      ),
  );
}

/** Opens the folders around a control, and gives it the focus. One that is not in use shows until it loses that. */
export async function reveal(control: HTMLElement): Promise<void> {
  for (const other of document.querySelectorAll(".found")) other.classList.remove("found");
  control.classList.add("found");
  for (const { firstElementChild: title } of foldersAround(control))
    if (title!.ariaExpanded === "false") (title as HTMLElement).click();
  const target = control.matches(FOCUSABLE)
    ? control
    : control.querySelector<HTMLElement>(`:is(${FOCUSABLE}):not(.swatch)`);
  target?.focus({ preventScroll: true, focusVisible: true });
  const leave = ({ target: next }: Event): void => {
    if (control.contains(next as Node)) return;
    control.classList.remove("found");
    for (const type of LEAVING) removeEventListener(type, leave);
  };
  for (const type of LEAVING) addEventListener(type, leave);
  const opening = control.closest(".panel")!.getAnimations({ subtree: true });
  await Promise.allSettled(
    opening.filter((each) => each instanceof CSSTransition).map(({ finished }) => finished),
  );
  control.scrollIntoView({ block: control.matches(".tp-fldv_b") ? "start" : "center" });
}
