import { messageOf } from "../../math/message.ts";
import { clockOf } from "../../math/numbers.ts";
import "./timeline.css";
import { clamp } from "../../math/scalar.ts";
import { element } from "../dom.ts";
import type { SectionContext } from "../inputs/context.ts";
import { nameOf } from "../inputs/menus.ts";
import { newGesture } from "../../live/link.ts";
import { KeyEditor } from "./keys.ts";
import { Lane, marksOf } from "./lane.ts";
import { createToolbar } from "./toolbar.ts";

/** The seconds that an arrow key moves by. Shift makes it ten times that. */
const ARROWS: Readonly<Record<string, number>> = { ArrowLeft: -0.1, ArrowRight: 0.1 };
/** A press that moves fewer pixels than this is a click. */
const SLOP = 4;
const HINT = "Move a control and press Add (A) to keep its value here. Then move the playhead, and again.";

/** The timeline: a strip above the dock, with a lane for each track. */
export class Strip {
  readonly #editor: KeyEditor;
  readonly #clock = element("time");
  readonly #ruler = element("div", {
    class: "ruler",
    role: "slider",
    tabindex: "0",
    "aria-label": "Playhead",
    "aria-valuemin": "0",
  });
  readonly #list = element("ol");
  readonly #playhead = element("div", { class: "playhead" });
  #lanes = new Map<string, Lane>();
  #chosen?: HTMLElement;
  readonly #element: HTMLElement;
  readonly #showToolbar: () => void;
  #seconds = 0;
  #held: readonly string[] = [];
  #drawn: readonly unknown[] = [];
  /** When the artist last moved the playhead. The player's reports are ignored just after that, since they lag. */
  #seekedAt = -Infinity;

  constructor(
    private readonly context: SectionContext,
    private readonly onToggle: (shown: boolean) => void,
  ) {
    const sheet = element("div", { class: "sheet" }, this.#ruler, this.#list, this.#playhead);
    this.#element = element("section", { class: "timeline", "aria-label": "Timeline", hidden: true }, sheet);
    this.#editor = new KeyEditor(context, () => this.#draw());
    const options = { clock: this.#clock, add: () => this.addKeyframe(), close: () => this.toggle() };
    const [toolbar, show] = createToolbar(context, this.#editor, options);
    this.#showToolbar = show;
    this.#element.prepend(toolbar);
    document.querySelector(".dock")!.before(this.#element);

    context.options.link.listen((report) => {
      if (report.type !== "progress") return;
      this.#held = report.timeline.held;
      if (performance.now() - this.#seekedAt > 250) this.#place(report.timeline.seconds);
    });
    sheet.addEventListener("pointerdown", (event) => this.#press(sheet, event));
    sheet.addEventListener("keydown", (event) => this.#key(event));
    sheet.addEventListener("focusin", ({ target }) => this.#select(target as HTMLElement));
  }

  toggle(): void {
    const shown = !(this.#element.hidden = !this.#element.hidden);
    // Closing the timeline resumes it, since the artist could no longer see that it is paused.
    if (!shown && !this.context.state.globals["timeline.playing"])
      this.context.set({ "timeline.playing": true });
    this.#draw();
    this.onToggle(shown);
  }

  addKeyframe(): void {
    if (this.#element.hidden) this.toggle();
    try {
      this.#editor.add(this.#seconds, this.#held);
    } catch (error) {
      this.context.options.messages.note(messageOf(error));
    }
  }

  #draw(): void {
    if (this.#element.hidden) return;
    const editor = this.#editor;
    const { tracks, length, selected } = editor;
    this.#showToolbar();
    const hadFocus = this.#list.contains(document.activeElement);
    const drawn = [tracks, length, this.context.sketch];
    if (drawn.some((part, i) => part !== this.#drawn[i])) this.#drawLanes();
    this.#drawn = drawn;
    const chosen = selected && this.#lanes.get(selected.key)?.diamondAt(selected.at);
    if (chosen !== this.#chosen) {
      this.#chosen?.removeAttribute("aria-current");
      (this.#chosen = chosen)?.setAttribute("aria-current", "true");
    }
    if (hadFocus) (chosen ?? this.#ruler).focus();
    this.#place(this.#seconds);
  }

  #drawLanes(): void {
    const { tracks, length } = this.#editor;
    const before = this.#lanes;
    this.#lanes = new Map(Object.keys(tracks).map((key) => [key, before.get(key) ?? new Lane(key)]));
    for (const [key, lane] of this.#lanes)
      lane.draw(
        { frames: tracks[key], name: nameOf(this.context, key), declared: this.#editor.declared(key) },
        length,
      );
    const rows = [...this.#lanes.values()].map((lane) => lane.element);
    if (rows.length === 0) this.#list.replaceChildren(element("li", {}, element("p", {}, HINT)));
    else if (String([...before.keys()]) !== String([...this.#lanes.keys()]))
      this.#list.replaceChildren(...rows);
    const marks = marksOf(length).map((at) =>
      element("span", { style: `left: ${(100 * at) / length}%` }, clockOf(at, length < 5 ? 2 : 0)),
    );
    this.#ruler.replaceChildren(...marks);
    this.#ruler.ariaValueMax = String(length);
  }

  #place(seconds: number): void {
    this.#seconds = seconds;
    if (this.#element.hidden) return;
    const { length } = this.#editor;
    // Set on the strip, this property would be inherited by every keyframe and restyle them all.
    this.#playhead.style.setProperty("--at", String(clamp(seconds / length)));
    this.#clock.textContent = clockOf(Math.min(seconds, length), 1);
    this.#ruler.ariaValueNow = Math.min(seconds, length).toFixed(2);
    for (const [key, lane] of this.#lanes) lane.element.classList.toggle("held", this.#held.includes(key));
  }

  #seek(seconds: number): void {
    this.#seekedAt = performance.now();
    this.#place(Number(clamp(seconds, 0, this.#editor.length).toFixed(2)));
    this.context.set({ "timeline.seek": this.#seconds, "timeline.playing": false });
  }

  #select(target: HTMLElement): void {
    const keyframe = keyframeOf(target);
    if (!keyframe) return;
    Object.assign(this.#editor, { selected: keyframe, target: keyframe.key });
    this.#draw();
  }

  /** A drag moves a keyframe, or else the playhead. A click on a keyframe takes the playhead to it. */
  #press(sheet: HTMLElement, down: PointerEvent): void {
    const editor = this.#editor;
    const { left, width } = this.#ruler.getBoundingClientRect();
    const keyframe = keyframeOf(down.target as HTMLElement);
    if (
      down.button !== 0 ||
      (!keyframe && (down.clientX < left - SLOP || down.clientX > left + width + SLOP))
    )
      return;
    const secondsAt = ({ clientX }: PointerEvent): number => {
      const seconds = ((clientX - left) / width) * editor.length;
      return editor.length < 10 ? seconds : Math.round(seconds * 10) / 10;
    };
    this.#select(down.target as HTMLElement);
    this.#seek(keyframe?.at ?? secondsAt(down));
    sheet.setPointerCapture(down.pointerId);
    sheet.onpointermove = (move) => {
      if (!keyframe) return this.#seek(secondsAt(move));
      if (editor.gesture === undefined && Math.abs(move.clientX - down.clientX) < SLOP) return;
      editor.gesture ??= newGesture();
      editor.change({ at: secondsAt(move) });
    };
    sheet.onlostpointercapture = () => {
      sheet.onpointermove = null;
      editor.gesture = undefined;
    };
  }

  #key(event: KeyboardEvent): void {
    const editor = this.#editor;
    const keyframe = keyframeOf(event.target as HTMLElement);
    const from = keyframe?.at ?? Math.min(this.#seconds, editor.length);
    const to =
      { Home: 0, End: editor.length }[event.key] ?? from + ARROWS[event.key] * (event.shiftKey ? 10 : 1);
    if (keyframe && /^(Delete|Backspace)$/.test(event.key)) editor.remove();
    else if (keyframe && event.key === "Enter") this.#seek(from);
    else if (Number.isNaN(to)) return;
    else if (keyframe) editor.change({ at: to });
    else this.#seek(to);
    event.preventDefault();
    event.stopPropagation();
  }
}

function keyframeOf(target: HTMLElement): { key: string; at: number } | undefined {
  const { at } = target.dataset;
  return at === undefined ? undefined : { key: target.closest("li")!.dataset.track!, at: Number(at) };
}
