import type { Param } from "../../sketch/params/param.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { element, fileInput, iconButton } from "../dom.ts";
import { fullLabelOf, labelOf } from "../../sketch/params/label.ts";
import type { SectionContext } from "./context.ts";
import { storeInputFile } from "../../inputs/stored-files.ts";

export type MenuOptions = (readonly [value: string, text: string])[];

/** A `select` that reports each choice, and a function that sets its options and its value. */
export function menu(
  label: string,
  onChoice: (value: string) => void,
): [HTMLSelectElement, (options: MenuOptions, value?: string) => void] {
  const select = element("select", { "aria-label": label });
  select.addEventListener("change", () => onChoice(select.value));
  let listed = "";
  const fill = (options: MenuOptions, value = ""): void => {
    if (listed !== (listed = JSON.stringify(options)))
      select.replaceChildren(...options.map(([key, text]) => new Option(text, key)));
    if (select.value !== value) select.value = value;
  };
  return [select, fill];
}

/** A row laid out as the panel's own are. */
export const row = (label: string, ...controls: Node[]): HTMLElement =>
  element("div", { class: "pair" }, element("span", {}, label), element("div", {}, ...controls));

/** A key's full name, with the label that the present piece gives it. */
export const nameOf = (context: SectionContext, key: string): string =>
  fullLabelOf(key, context.state && paramsOf(context.sketch)[key]);

/** The present piece's parameters that pass a test and are in use, by name. */
export function targets(context: SectionContext, test: (declared: Param) => boolean): MenuOptions {
  const { values } = context.state;
  return Object.entries(paramsOf(context.sketch))
    .filter(([, declared]) => test(declared) && declared.when?.(values) !== false)
    .map(([key]) => [key, nameOf(context, key)]);
}

/** The menu of microphones or cameras, after some `first` options, and a button for a file in their place. */
export function devicePicker(
  context: SectionContext,
  key: "sound" | "camera",
  first: MenuOptions,
  onChoice = (): void => {},
): HTMLElement {
  const { inputs } = context;
  const [kind, fileKey] =
    key === "sound" ? (["audio", "soundFile"] as const) : (["video", "videoFile"] as const);
  const [select, fill] = menu(`${labelOf(key)} input`, (value) => {
    inputs.set({ [key]: value });
    onChoice();
  });
  const show = async (): Promise<void> => {
    // A browser names its devices only once one has been allowed.
    const devices = (await navigator.mediaDevices.enumerateDevices()).filter(
      (device) => device.kind === `${kind}input` && device.label && device.deviceId !== "default",
    );
    const { [key]: chosen, [fileKey]: file } = inputs.values;
    const options: MenuOptions = [
      ...first,
      ...devices.map(({ deviceId, label }) => [deviceId, label] as const),
    ];
    if (file) options.push(["file", file.name]);
    if (!options.some(([value]) => value === chosen)) options.push([chosen, "Not plugged in"]);
    fill(options, chosen);
  };
  inputs.watch(show);
  context.on("status", show);
  navigator.mediaDevices.addEventListener("devicechange", show);

  const input = fileInput({ accept: `${kind}/*` }, ([file]) =>
    storeInputFile(fileKey, file).then(onChoice, context.showError),
  );
  const words = key === "sound" ? "Choose a sound file" : "Choose a video file to stand in for the camera";
  const choose = iconButton("plus", words, () => input.click());
  return row("Input", select, choose, input);
}
