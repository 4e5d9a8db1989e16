import type { KeyInput, PointerInput, SketchInput } from "../../sketch/input.ts";
import { boundsOf } from "../../sources/bounds.ts";
import type { Instance, Realm } from "./realm.ts";

/** The older events that a browser sends after each of these. */
const FOLLOWING: Readonly<Record<string, readonly string[]>> = {
  pointermove: ["mousemove"],
  pointerdown: ["mousedown"],
  pointerup: ["mouseup", "click"],
};

/** Sends logged events to a sketch as the browser's own, so that p5 handles them as it always does. */
export class InputPlayer {
  #last: { clientX: number; clientY: number } | undefined;

  constructor(private readonly realm: Realm) {}

  play(p: Instance, input: SketchInput): void {
    if ("key" in input) this.#playKey(input);
    else this.#playPointer(p, input);
  }

  #playKey({ type, key, code, keyCode }: KeyInput): void {
    const { realm } = this;
    const send = (name: string, which: number): boolean => {
      const event = new realm.KeyboardEvent(name, { key, code, bubbles: true, cancelable: true });
      Object.defineProperties(event, { which: { value: which }, keyCode: { value: which } });
      return realm.document.body.dispatchEvent(event);
    };
    const isTyped = send(type, keyCode) && type === "keydown" && (key.length === 1 || key === "Enter");
    if (isTyped) send("keypress", key === "Enter" ? keyCode : key.charCodeAt(0));
  }

  #playPointer(p: Instance, { type, x, y, ...rest }: PointerInput): void {
    const { realm } = this;
    const [box, stage] = [p.canvas.getBoundingClientRect(), boundsOf(p)];
    const place = {
      clientX: box.left + Math.round(((x - stage.left) / stage.width) * p.width * 100) / 100,
      clientY: box.top + Math.round(((y - stage.top) / stage.height) * p.height * 100) / 100,
    };
    const last = this.#last ?? place;
    this.#last = place;
    const [movementX, movementY] = [place.clientX - last.clientX, place.clientY - last.clientY];
    const fields = { ...rest, ...place, pointerId: 1, pointerType: "mouse", bubbles: true, cancelable: true };
    for (const name of [type, ...(FOLLOWING[type] ?? [])]) {
      if (name === "click" && rest.button !== 0) continue;
      const event = new (type === "wheel" ? realm.WheelEvent : realm.PointerEvent)(name, fields);
      // The constructors would round these to whole pixels, which a small canvas in a large frame would show.
      for (const [key, value] of Object.entries({ ...place, movementX, movementY }))
        Object.defineProperty(event, key, { value });
      p.canvas.dispatchEvent(event);
    }
  }
}
