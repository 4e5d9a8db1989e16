import { PAPERS } from "../../engine/film/paper.ts";

const FIRST_PAPER = "A3";

/** Adds paper to the dialog's sizes, and shows only the fields that the chosen format and unit have a use for. */
export function setUpStillFields(form: HTMLFormElement): void {
  const [type, preset, width, height, unit, turn] = ["type", "preset", "width", "height", "unit", "turn"].map(
    (name) => form.elements.namedItem(name) as HTMLInputElement,
  );
  const papers = Object.entries(PAPERS).map(([name, sides]) => new Option(name, `${sides.join("x")}xmm`));
  preset.lastElementChild!.before(...papers);
  width.step = height.step = "any";

  function showFields(): void {
    const uses = [type.value, type.value === "png" && unit.value && "print"];
    for (const part of form.querySelectorAll<HTMLElement>("[data-for]")) {
      part.hidden = !uses.includes(part.dataset.for!);
      for (const input of part.querySelectorAll("input")) input.disabled = part.hidden;
    }
  }
  function takePreset(): void {
    if (preset.value) [width.value, height.value, unit.value = ""] = preset.value.split("x");
    showFields();
  }
  function findPreset(): void {
    const sides = [width.value, height.value];
    // A paper keeps its name when it is turned.
    preset.value = (unit.value ? [...sides.sort((a, b) => +a - +b), unit.value] : sides).join("x");
    preset.value ||= "";
    showFields();
  }

  preset.onchange = takePreset;
  width.oninput = height.oninput = unit.onchange = findPreset;
  turn.onclick = () => {
    [width.value, height.value] = [height.value, width.value];
    findPreset();
  };
  type.onchange = () => {
    if (type.value !== "svg" || unit.value) return showFields();
    preset.value = papers.find(({ text }) => text === FIRST_PAPER)!.value;
    takePreset();
  };
  showFields();
}
