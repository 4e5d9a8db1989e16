import type { Link, PlayerState } from "../../live/link.ts";
import { FIRST_SOURCE } from "../../sketch/params/layers.ts";
import type { MediaParam } from "../../sketch/params/param.ts";
import type { MediaEntry } from "../../sources/media.ts";
import { button, element, iconButton } from "../dom.ts";
import { type SourcePictures, versionOf } from "../pictures/source-pictures.ts";

/** What a control needs of the page. */
export interface FieldContext {
  readonly link: Link;
  readonly sourcePictures: SourcePictures;
  /** Shows the pictures that a media parameter can take. */
  pickPicture(key: string, label: string, declared: MediaParam): void;
  /** Asks for a file for a media parameter. */
  chooseFile(key: string, declared: MediaParam): void;
  /** Asks for a folder of pictures for a media parameter. */
  chooseFolder(key: string): void;
  /** Gives a media parameter a file. */
  useFile(key: string, file: File): void;
}

/** Pasted pictures all have one name, so a repeat is numbered. */
function nameAt(files: readonly MediaEntry[], i: number): string {
  const { name } = files[i];
  const earlier = files.slice(0, i).filter((file) => file.name === name).length;
  return earlier > 0 ? `${name} (${earlier + 1})` : name;
}

/** The words and the files that a media parameter can take. */
export function mediaOptions({ accepts, options }: MediaParam, { media }: PlayerState) {
  const files = media.filter(({ kind, id }) => kind === accepts && !options.includes(id));
  return [
    ...options.map((value) => ({ text: value, value })),
    ...files.map(({ id }, i) => ({ text: nameAt(files, i), value: id })),
  ];
}

/** The picture of a parameter's value. A word that stands for the source shows that. */
export const pictureIdOf = (value: string, { values }: PlayerState): string =>
  String(value === "source" || value === FIRST_SOURCE ? values.source : value);

/** Adds to a media parameter's list the other ways to choose. Any function that it returns shows the chosen picture. */
export function addFileControls(
  row: HTMLElement,
  key: string,
  label: string,
  declared: MediaParam,
  context: FieldContext,
): ((state: PlayerState) => void) | undefined {
  const title = `Choose a ${declared.accepts} file`;
  row.classList.add("media");
  row.lastElementChild!.append(iconButton("plus", title, () => context.chooseFile(key, declared)));
  if (declared.accepts === "table") addRowsField(row, key, context);
  if (declared.accepts !== "picture") return undefined;

  const words = `${label}: choose by picture`;
  const swatch = button(() => context.pickPicture(key, label, declared), {
    class: "swatch",
    title: words,
    "aria-label": words,
  });
  row.lastElementChild!.prepend(swatch);
  let shown: string | undefined;
  return (state) => {
    const id = pictureIdOf(String(state.values[key]), state);
    if (shown !== (shown = versionOf(id))) swatch.replaceChildren(context.sourcePictures.create(id));
  };
}

function addRowsField(row: HTMLElement, key: string, context: FieldContext): void {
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
