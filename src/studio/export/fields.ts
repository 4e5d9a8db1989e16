import { PAPERS } from "../../export/paper.ts";
import type { Size } from "../../render/shot.ts";

/** The long side of a frame in the piece's own proportions. */
const LONG_SIDE = 1920;
const [FIRST_SIZE, FIRST_PAPER] = ["1080p", "A3"];
const MILLIMETERS: Readonly<Record<string, number>> = { mm: 1, cm: 10, in: 25.4 };
/** By unit, where "" is pixels. */
const DECIMALS: Readonly<Record<string, number>> = { "": 0, mm: 1, cm: 2, in: 3 };
const GIF = { side: 640, fps: "25" };

/** One of a form's fields. Selects and buttons have all that is asked of it. */
export const field = (form: HTMLFormElement, name: string): HTMLInputElement =>
  form.elements.namedItem(name) as HTMLInputElement;

/** Even sides in some proportions. */
function scaled({ width, height }: Size, longSide: number): number[] {
  return [width, height].map((side) => 2 * Math.round((side * longSide) / Math.max(width, height) / 2));
}

/** Shows only the fields that the chosen format and unit have a use for. */
function showFields(form: HTMLFormElement): void {
  const format = field(form, "format").value;
  const uses = [format, format === "png" && field(form, "unit").value && "print"];
  for (const part of form.querySelectorAll<HTMLElement>("[data-for]")) {
    part.hidden = !part.dataset.for!.split(" ").some((use) => uses.includes(use));
    for (const input of part.querySelectorAll("input")) input.disabled = part.hidden;
  }
}

/** Keeps a form's format, named size and sides in step. The function returned tells it the piece's shape. */
export function linkFields(form: HTMLFormElement): (shape: Size) => void {
  const [format, width, height, turn] = ["format", "width", "height", "turn"].map((name) =>
    field(form, name),
  );
  const preset = form.querySelector<HTMLSelectElement>("[name=preset]")!;
  const unit = form.querySelector<HTMLSelectElement>("[name=unit]");
  const [own] = preset.options;
  const named = (name: string): HTMLOptionElement => [...preset.options].find(({ text }) => text === name)!;
  let [upright, chosen] = [false, false];
  /** The unit that the sides are in. */
  let sidesUnit = "";
  /** The fields as they were before a GIF or an SVG changed them. */
  let before: [HTMLInputElement | HTMLSelectElement, string][] = [];
  if (unit) {
    const papers = Object.entries(PAPERS).map(([name, sides]) => new Option(name, `${sides.join("x")}xmm`));
    preset.lastElementChild!.before(...papers);
    for (const side of [width, height]) Object.assign(side, { step: "any", min: "0.01" });
  }

  function take(option: HTMLOptionElement): void {
    option.selected = true;
    if (!option.value) return;
    const [across, down, units = ""] = option.value.split("x");
    // Paper lies the way that the piece does.
    [width.value, height.value] = units && !upright ? [down, across] : [across, down];
    if (unit) unit.value = sidesUnit = units;
  }
  function findPreset(): void {
    const sides = [width.value, height.value];
    // A paper keeps its name when it is turned.
    preset.value = (unit?.value ? [...sides.sort((a, b) => +a - +b), unit.value] : sides).join("x");
    preset.value ||= "";
  }
  function convertSides(): void {
    const millimeters = (name: string): number =>
      MILLIMETERS[name] ?? 25.4 / (field(form, "dpi").valueAsNumber || 300);
    const ratio = millimeters(sidesUnit) / millimeters((sidesUnit = unit!.value));
    for (const side of [width, height])
      side.valueAsNumber = Number((side.valueAsNumber * ratio).toFixed(DECIMALS[sidesUnit]));
    findPreset();
  }
  function suitFormat(): void {
    const needsPaper = format.value === "svg" && !unit!.value;
    if (!needsPaper && format.value !== "gif") return;
    before = [width, height, unit ?? field(form, "fps")].map((input) => [input, input.value]);
    if (needsPaper) return take(named(FIRST_PAPER));
    field(form, "fps").value = GIF.fps;
    const size = { width: width.valueAsNumber, height: height.valueAsNumber };
    if (!(Math.max(size.width, size.height) > GIF.side)) return;
    [width.valueAsNumber, height.valueAsNumber] = scaled(size, GIF.side);
    findPreset();
  }
  function suggest(): void {
    for (const [input, value] of before.splice(0)) input.value = value;
    sidesUnit = unit?.value ?? "";
    if (chosen) findPreset();
    else take(upright ? own : named(FIRST_SIZE));
    suitFormat();
  }

  const choosing = (change: () => void) => (): void => {
    chosen = true;
    change();
  };
  preset.onchange = choosing(() => take(preset.selectedOptions[0]));
  for (const side of [width, height]) side.oninput = choosing(findPreset);
  if (unit) unit.oninput = choosing(convertSides);
  turn.onclick = () => {
    [width.value, height.value] = [height.value, width.value];
    width.dispatchEvent(new Event("input", { bubbles: true }));
  };
  format.onchange = suggest;
  form.onchange = () => showFields(form);
  return (shape) => {
    upright = shape.height > shape.width;
    own.value = scaled(shape, LONG_SIDE).join("x");
    if (!chosen) suggest();
    else if (own.selected) take(own);
    showFields(form);
  };
}
