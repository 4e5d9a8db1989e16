import { findSketch, type Sketches } from "../../sketch/sketch.ts";
import { sourceParams } from "../../sketch/source/source-params.ts";
import { type Link, newGesture, onState, type PlayerState, type Spot } from "../../live/link.ts";

/** Turns of the wheel closer together than this are one gesture. */
const WHEEL_PAUSE_MS = 600;

/** Whether a fractal is showing, and the piece leaves the pointer free to move it. */
export function canPan(sketches: Sketches, { piece, values }: PlayerState): boolean {
  const { press, input } = findSketch(sketches, piece);
  return !press && !input && sourceParams["fractal.zoom"].when?.(values) === true;
}

/** Turns the pointer on the picture into commands: it presses and paints, or pans and zooms a fractal. */
export class Pointer {
  /** Paint even on a fractal. */
  painting = false;
  #pans = false;
  #drag?: { readonly gesture: number; readonly pans: boolean };
  #wheel = { gesture: 0, at: -Infinity };
  /** The fingers that are down, in client pixels. */
  readonly #touches = new Map<number, Spot>();

  constructor(
    private readonly stage: HTMLElement,
    private readonly link: Link,
    sketches: Sketches,
  ) {
    onState(link, (state) => (this.#pans = canPan(sketches, state)));
    stage.addEventListener("pointerdown", (event) => this.#down(event));
    stage.addEventListener("pointermove", (event) => this.#move(event));
    stage.addEventListener("lostpointercapture", (event) => this.#up(event));
    // Lifting a finger also fires this, but the hover should stay on what was tapped.
    stage.addEventListener(
      "pointerleave",
      (event) => event.pointerType !== "touch" && link.send({ type: "hover" }),
    );
    stage.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
  }

  #spot({ x, y }: Spot): Spot {
    const { left, top, width, height } = this.stage.getBoundingClientRect();
    return { x: (x - left) / width, y: (y - top) / height };
  }

  #down(event: PointerEvent): void {
    if (event.button !== 0 || (this.#drag && !this.#drag.pans)) return;
    this.stage.setPointerCapture(event.pointerId);
    this.#touches.set(event.pointerId, { x: event.x, y: event.y });
    const { gesture, pans } = (this.#drag ??= {
      gesture: newGesture(),
      pans: this.#pans && this.painting === event.shiftKey,
    });
    if (!pans) this.link.send({ type: "press", at: this.#spot(event), dragging: false, gesture });
  }

  #move(event: PointerEvent): void {
    if (!this.#drag) return this.link.send({ type: "hover", at: this.#spot(event) });
    if (!this.#touches.has(event.pointerId)) return;
    const { gesture, pans } = this.#drag;
    if (!pans) return this.link.send({ type: "press", at: this.#spot(event), dragging: true, gesture });
    const before = this.#grip();
    this.#touches.set(event.pointerId, { x: event.x, y: event.y });
    const after = this.#grip();
    const zoom = before.spread && after.spread ? after.spread / before.spread : 1;
    this.link.send({ type: "pan", from: before.middle, to: after.middle, zoom, gesture });
  }

  #up(event: PointerEvent): void {
    if (!this.#drag || !this.#touches.delete(event.pointerId) || this.#touches.size > 0) return;
    if (!this.#drag.pans) this.link.send({ type: "release", gesture: this.#drag.gesture });
    this.#drag = undefined;
  }

  #grip(): { middle: Spot; spread: number } {
    const [a, b = a] = this.#touches.values();
    return {
      middle: this.#spot({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }),
      spread: Math.hypot(a.x - b.x, a.y - b.y),
    };
  }

  #zoom(event: WheelEvent): void {
    if (!this.#pans) return;
    event.preventDefault();
    const fresh = event.timeStamp - this.#wheel.at > WHEEL_PAUSE_MS;
    this.#wheel = { gesture: fresh ? newGesture() : this.#wheel.gesture, at: event.timeStamp };
    // A trackpad's pinch arrives as small turns of the wheel with Control held.
    const zoom = Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002));
    const at = this.#spot(event);
    this.link.send({ type: "pan", from: at, to: at, zoom, gesture: this.#wheel.gesture });
  }
}
