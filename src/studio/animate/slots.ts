import type { FolderApi } from "tweakpane";
import type { Values } from "../../sketch/params/param.ts";
import { DEFAULT_GLOBALS, globalParams } from "../../composition/globals.ts";
import { isMovable } from "../../sketch/params/slider.ts";
import { iconButton } from "../dom.ts";
import type { SectionContext } from "../inputs/context.ts";
import { menu, nameOf, row, targets } from "../inputs/menus.ts";
import { addToFolder } from "../panel/folder.ts";

/** Adds the controls of the LFOs or sound routes that are in use, and a menu that puts another to use. */
export function addSlots(
  folder: FolderApi,
  context: SectionContext,
  slots: readonly string[],
  invitation: string,
): void {
  const freeSlot = (): string | undefined => slots.find((slot) => !context.state.globals[`${slot}.target`]);
  const [add, fillAdd] = menu(invitation, (key) => context.set({ [`${freeSlot()}.target`]: key }));
  add.className = "add";

  for (const slot of slots) {
    const [target, ...keys] = Object.keys(globalParams).filter((key) => key.startsWith(`${slot}.`));
    const [select, fill] = menu(`${nameOf(context, slot)} moves`, (key) => context.set({ [target]: key }));
    const remove = iconButton("close", `Remove ${nameOf(context, slot)}`, () => {
      context.set({ ...Object.fromEntries(keys.map((key) => [key, DEFAULT_GLOBALS[key]])), [target]: "" });
      add.focus();
    });
    const head = row(nameOf(context, slot), select, remove);
    head.classList.add("slot");
    addToFolder(folder, head);
    context.watch(({ globals }) => {
      const key = String(globals[target]);
      if ((head.hidden = !key)) return;
      const options = targets(context, isMovable);
      fill(
        options.some(([each]) => each === key)
          ? options
          : [[key, `${nameOf(context, key)} (not in use here)`], ...options],
        key,
      );
    });
    const when = (globals: Values): boolean => globals[target] !== "";
    for (const key of keys) context.globalField(folder, key, { ...globalParams[key], when });
  }
  addToFolder(folder, add);
  context.watch(() => {
    add.hidden = !freeSlot();
    fillAdd([["", invitation], ...targets(context, isMovable)]);
  });
}
