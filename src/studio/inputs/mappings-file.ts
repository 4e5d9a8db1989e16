import { MAX_MAPPINGS_BYTES, readMappings, writeMappings } from "../../formats/mappings.ts";
import { button, download, element, fileInput } from "../dom.ts";
import type { SectionContext } from "./context.ts";

const NAME = "mappings.json";

/** The buttons that take the mappings out of this browser, and bring them into another. */
export function createMappingsFile({
  inputs,
  options: { messages },
  showError,
}: SectionContext): HTMLElement {
  async function load(file: File): Promise<void> {
    const bytes = new Uint8Array(await file.slice(0, MAX_MAPPINGS_BYTES + 1).arrayBuffer());
    const mappings = readMappings(bytes, file.name);
    const question = `Replace the mappings in this browser with those in ${file.name}?`;
    if (inputs.values.mappings.length === 0 || (await messages.ask(question, "Replace")))
      inputs.set({ midi: true, mappings });
  }

  const input = fileInput({ accept: ".json" }, ([file]) => load(file).catch(showError));
  const save = button(
    () => {
      download(new Blob([writeMappings(inputs.values.mappings)], { type: "application/json" }), NAME);
      messages.note(`Saved ${NAME}. An unattended show takes it as --midi ${NAME}`);
    },
    {},
    "Save mappings",
  );
  inputs.watch(() => (save.disabled = inputs.values.mappings.length === 0));
  return element(
    "div",
    { class: "switches" },
    button(() => input.click(), {}, "Open mappings"),
    save,
    input,
  );
}
