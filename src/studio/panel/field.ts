import type { FolderApi, ListInputBindingApi } from "tweakpane";
import { newGesture, type PlayerState } from "../../live/link.ts";
import type { Param, Value } from "../../sketch/params/param.ts";
import { element } from "../dom.ts";
import { fieldLabelOf } from "./declarations.ts";
import { addFileControls, type FieldContext, mediaOptions } from "./media-field.ts";

/** One parameter's control. */
export interface PanelField {
  /** Shows the player's value, and says whether the control is showing at all. */
  show(state: PlayerState): boolean;
}

/** Adds the control that suits a parameter's kind. */
export function addField(folder: FolderApi, key: string, declared: Param, context: FieldContext): PanelField {
  const label = fieldLabelOf(key, declared);
  const { row, update } =
    declared.kind === "trigger"
      ? addTrigger(folder, key, label, context)
      : addBinding(folder, key, label, declared, context);
  row.element.dataset.key = key;
  row.element.title = [declared.help, declared.restart && "Changing it starts the piece again."]
    .filter(Boolean)
    .join(" ");
  for (const control of row.element.querySelectorAll("input, select, button, [role=slider]"))
    control.ariaLabel ??= label;
  return {
    show(state) {
      row.hidden = declared.when?.(state.values) === false;
      update?.(state);
      return !row.hidden;
    },
  };
}

interface PanelRow {
  readonly row: { readonly element: HTMLElement; hidden: boolean };
  readonly update?: (state: PlayerState) => void;
}

function addTrigger(folder: FolderApi, key: string, title: string, { link }: FieldContext): PanelRow {
  return {
    row: folder.addButton({ title }).on("click", () => link.send({ type: "set", values: { [key]: true } })),
  };
}

function addBinding(
  folder: FolderApi,
  key: string,
  label: string,
  declared: Param,
  context: FieldContext,
): PanelRow {
  const copy: { value: Value } = { value: declared.default };
  const isOpen = declared.kind === "choice" && !!declared.other;
  const words =
    "options" in declared && !isOpen ? declared.options.map((value) => ({ text: value, value })) : undefined;
  const view = declared.kind === "text" || isOpen ? "text" : undefined;
  const binding = folder.addBinding(copy, "value", {
    label,
    declared,
    view,
    options: words,
    picker: "inline",
  });
  /** Set from a drag's first move to its end. */
  let gesture: number | undefined;
  let refreshing = false;
  let listed = "";

  binding.on("change", ({ value, last }) => {
    if (refreshing) return;
    gesture ??= newGesture();
    const command = { type: "set", values: { [key]: value }, gesture } as const;
    if (last) gesture = undefined;
    if (last || !declared.restart) context.link.send(command);
  });
  // A key held while the focus moves on never reports its release.
  binding.element.addEventListener("focusout", () => (gesture = undefined));
  if (isOpen) suggest(binding.element, key, declared.options);
  const showFile =
    declared.kind === "media" ? addFileControls(binding.element, key, label, declared, context) : undefined;

  function update(state: PlayerState): void {
    if (gesture !== undefined) return;
    showFile?.(state);
    // Tweakpane reports a refresh as a change, which must not go back to the player.
    refreshing = true;
    if (declared.kind === "media") {
      const options = mediaOptions(declared, state);
      if (listed !== (listed = JSON.stringify(options)))
        (binding as ListInputBindingApi<Value>).options = options;
    }
    copy.value = key === "seed" ? state.seed : state.values[key];
    binding.refresh();
    refreshing = false;
  }
  return { row: binding, update };
}

/** Gives a text field a list to choose from. */
function suggest(row: HTMLElement, key: string, options: readonly string[]): void {
  const [input, id] = [row.querySelector("input")!, `options-${key}`];
  input.setAttribute("list", id);
  row.append(element("datalist", { id }, ...options.map((value) => element("option", { value }))));
  // A browser offers only the options that match the text, so the text steps aside while one is chosen.
  input.addEventListener("focus", () => Object.assign(input, { placeholder: input.value, value: "" }));
  input.addEventListener("blur", () => (input.value ||= input.placeholder));
}
