import { type Cue, CUES, MAX_CROSSFADE, readCue } from "../../composition/cue.ts";
import { clamp } from "../../math/scalar.ts";
import { button, element, iconButton, onSingleClick } from "../dom.ts";
import { icon } from "../icons.ts";
import { onState, type PlayerState } from "../../live/link.ts";
import { moveFocus } from "./focus.ts";
import type { PerformContext } from "./context.ts";

/** The bank of cues: a row for each one that is stored, and a button that stores another. */
export function createCues({ link }: PerformContext): HTMLElement {
  let state: PlayerState;
  const textOf = (number: number): string => String(state.globals[`cue.${number}`]);
  const put = (number: number, text: string): void =>
    link.send({ type: "set", values: { [`cue.${number}`]: text } });

  function createRow(number: number) {
    const cue = (): Cue => readCue(textOf(number));
    const name = element("input", { maxlength: "60", "aria-label": `Name of cue ${number}` });
    const seconds = element("input", {
      type: "number",
      min: "0",
      max: String(MAX_CROSSFADE),
      step: "any",
      title: "Seconds that it takes to get there",
      "aria-label": `Seconds of cue ${number}`,
    });
    const title = `Go to cue ${number}${number < 10 ? ` (Shift+${number})` : ""}`;
    const row = element(
      "li",
      {},
      button(
        () => link.send({ type: "set", values: { cue: number } }),
        { class: "go", "data-key": `cue=${number}`, title, "aria-label": `Go to cue ${number}` },
        String(number),
      ),
      name,
      element("label", {}, seconds, "s"),
      iconButton("store", `Store the present look in cue ${number}`, () =>
        link.send({ type: "store", cue: number, name: cue().name, seconds: cue().seconds }),
      ),
      iconButton("close", `Remove cue ${number}`, () => {
        put(number, "");
        moveFocus(row, add);
      }),
    );
    row.addEventListener("change", () => {
      const typed = seconds.valueAsNumber;
      seconds.valueAsNumber = Number.isNaN(typed) ? cue().seconds : clamp(typed, 0, MAX_CROSSFADE);
      put(number, JSON.stringify({ ...cue(), name: name.value, seconds: seconds.valueAsNumber }));
    });
    let shown: string | undefined;
    const show = (): void => {
      row.ariaCurrent = String(state.cue === number);
      if (shown === (shown = textOf(number))) return;
      row.hidden = !shown;
      if (shown) [name.value, seconds.value] = [cue().name, String(cue().seconds)];
    };
    return { row, show };
  }

  const rows = Array.from({ length: CUES }, (_, i) => createRow(i + 1));
  const store = (): void => link.send({ type: "store" });
  const add = button(onSingleClick(store), { class: "worded wide" }, icon("store"), "Store this look");
  const next = button(
    () => link.send({ type: "set", values: { cue: "next" } }),
    { class: "worded wide", "data-key": "cue=next", title: "Next cue (G)" },
    icon("step"),
    "Next cue",
  );
  onState(link, (reported) => {
    state = reported;
    for (const { show } of rows) show();
    next.disabled = !rows.slice(state.cue ?? 0).some(({ row }) => !row.hidden);
    add.disabled = rows.every((_, i) => textOf(i + 1));
  });
  return element(
    "div",
    { class: "cues" },
    element("ol", {}, ...rows.map(({ row }) => row)),
    element("div", { class: "switches" }, add, next),
  );
}
