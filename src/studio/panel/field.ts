import type { FolderApi, ListInputBindingApi } from "tweakpane";
import { labelOf } from "../../sketch/params/label.ts";
import type { MediaParam, Param, Value } from "../../sketch/params/param.ts";
import { button, element, iconButton } from "../dom.ts";
import { type Link, newGesture, type PlayerState } from "../../live/link.ts";
import { takesFolder } from "../../sources/folder-files.ts";
import type { MediaEntry } from "../../sources/media.ts";
import { splitLayerKey } from "../../sketch/params/layers.ts";

/** What a control needs from the page. */
export interface FieldContext {
  readonly link: Link;
  /** Asks for a file for a media parameter. */
  chooseFile(key: string, declared: MediaParam): void;
  /** Asks for a folder of pictures for a media parameter. */
  chooseFolder(key: string): void;
  /** Gives a media parameter a file. */
  useFile(key: string, file: File): void;
}

/** One parameter's control. */
export interface PanelField {
  /** Shows the player's value, and says whether the control is showing at all. */
  show(state: PlayerState): boolean;
}

/** Adds the control that suits a parameter's kind. */
export function addField(folder: FolderApi, key: string, declared: Param, context: FieldContext): PanelField {
  const [, own] = splitLayerKey(key);
  const label = labelOf(declared.label ?? own.slice(own.indexOf(".") + 1));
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
  if (declared.kind === "media") addFileControls(binding.element, key, declared, context);

  function update(state: PlayerState): void {
    if (gesture !== undefined) return;
    // Tweakpane reports a refresh as a change, which must not go back to the player.
    refreshing = true;
    if (declared.kind === "media") {
      const files = state.media.filter(
        ({ kind, id }) => kind === declared.accepts && !declared.options.includes(id),
      );
      const options = [...words!, ...files.map(({ id }, i) => ({ text: nameAt(files, i), value: id }))];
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

/** Pasted pictures all have one name, so a repeat is numbered. */
function nameAt(files: readonly MediaEntry[], i: number): string {
  const { name } = files[i];
  const earlier = files.slice(0, i).filter((file) => file.name === name).length;
  return earlier > 0 ? `${name} (${earlier + 1})` : name;
}

function addFileControls(row: HTMLElement, key: string, declared: MediaParam, context: FieldContext): void {
  const title = `Choose a ${declared.accepts} file`;
  row.classList.add("media");
  row.lastElementChild!.append(iconButton("plus", title, () => context.chooseFile(key, declared)));
  if (takesFolder(key))
    row.lastElementChild!.append(
      iconButton("folder", "Choose a folder of pictures", () => context.chooseFolder(key)),
    );
  if (declared.accepts !== "table") return;

  const rows = element("textarea", {
    rows: "3",
    wrap: "off",
    spellcheck: "false",
    placeholder: "Or paste rows here",
    "aria-label": "Rows to paste",
  });
  const use = button(
    () => context.useFile(key, new File([rows.value], "pasted rows")),
    { disabled: true, "aria-label": "Use these rows" },
    "Use these rows",
  );
  rows.addEventListener("input", () => (use.disabled = rows.value.trim() === ""));
  row.append(element("div", { class: "rows" }, rows, use));
}
