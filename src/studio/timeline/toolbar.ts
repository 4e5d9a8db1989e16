import { type Easing, EASINGS } from "../../composition/modulators/keyframes.ts";
import { isKeyable } from "../../composition/modulators/timeline.ts";
import { button, element, iconButton } from "../dom.ts";
import { icon } from "../icons.ts";
import type { SectionContext } from "../inputs/context.ts";
import { menu, nameOf, type MenuOptions, targets } from "../inputs/menus.ts";
import { withPoint } from "../../math/numbers.ts";
import type { KeyEditor } from "./keys.ts";

export interface ToolbarOptions {
  readonly clock: HTMLElement;
  add(this: void): void;
  close(this: void): void;
}

/** The strip's top row, and a function that updates it. */
export function createToolbar(
  context: SectionContext,
  editor: KeyEditor,
  { clock, add, close }: ToolbarOptions,
): [HTMLElement, () => void] {
  const typed = (label: string, onChange: (text: string) => void): HTMLInputElement => {
    const input = element("input", { "aria-label": label, title: label });
    input.addEventListener("change", () => {
      try {
        onChange(withPoint(input.value));
      } catch (error) {
        context.showError(error);
      }
    });
    input.addEventListener("blur", () => show());
    return input;
  };
  const globals = (key: string) => context.state.globals[`timeline.${key}`];
  const rewind = iconButton("rewind", "Back to the start", () =>
    context.set({ "timeline.seek": 0, "timeline.playing": globals("playing") }),
  );
  const play = iconButton("play", "Play the timeline", () =>
    context.set({ "timeline.playing": !globals("playing") }),
  );
  const loop = iconButton("loop", "Loop", () => context.set({ "timeline.loop": !globals("loop") }));
  const length = typed("Length in seconds", (text) => context.set({ "timeline.length": text }));
  const [target, fillTarget] = menu("What to add a keyframe for", (key) => (editor.target = key));
  const adder = button(
    add,
    { class: "worded", title: "Add a keyframe (A)", "aria-label": "Add a keyframe" },
    icon("keyframe"),
    "Add",
  );

  const value = typed("The keyframe's value", (text) => editor.change({ value: text }));
  const [ease, fillEase] = menu("Easing to the next keyframe", (name) =>
    editor.change({ ease: name as Easing }),
  );
  const remove = iconButton("trash", "Remove the keyframe", () => editor.remove());
  const chosen = element("div", { class: "chosen" }, value, ease, remove);

  function show(): void {
    const playing = globals("playing") === true && globals("keys") !== "";
    const label = playing ? "Pause the timeline" : "Play the timeline";
    if (play.ariaLabel !== label) play.replaceChildren(icon(playing ? "pause" : "play"));
    play.ariaLabel = play.title = label;
    play.disabled = globals("keys") === "";
    loop.ariaPressed = String(globals("loop"));
    const options: MenuOptions = [
      ["", "Parameter…"],
      ...targets(context, isKeyable),
      ["cue", nameOf(context, "cue")],
    ];
    fillTarget(options, options.some(([key]) => key === editor.target) ? editor.target : "");
    const { frame, selected } = editor;
    chosen.hidden = !frame;
    const kind = selected && editor.declared(selected.key)?.kind;
    value.hidden = kind === "trigger";
    ease.hidden = selected?.key === "cue" || !["number", "int", "color"].includes(kind!);
    fillEase(
      Object.keys(EASINGS).map((name) => [name, name]),
      frame?.ease ?? "smooth",
    );
    if (document.activeElement !== value) value.value = String(frame?.value ?? "");
    if (document.activeElement !== length) length.value = String(editor.length);
  }
  const group = (...children: (Node | string)[]): HTMLElement => element("div", {}, ...children);
  const bar = element(
    "header",
    {},
    group(rewind, play, clock),
    group(target, adder),
    chosen,
    group(element("label", {}, length, "s"), loop, iconButton("close", "Close the timeline", close)),
  );
  return [bar, show];
}
