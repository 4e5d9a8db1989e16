import { findSketch, type Sketches } from "../../sketch/sketch.ts";
import { sourceParams } from "../../sketch/source/source-params.ts";
import { type Link, newGesture, onState, type Pan, type PlayerState, type Spot } from "../../live/link.ts";

/** Turns of the wheel closer together than this are one gesture. */
const WHEEL_PAUSE_MS = 600;
/** Two fingers turn the picture only after twisting by this many degrees, so that a pinch leaves it upright. */
const TWIST = 15;
const MIDDLE_BUTTON = 1;

/** What the wheel and the zoom keys move: a fractal if one shows and the piece leaves the pointer free, or the eye. */
export function zoomTarget(sketches: Sketches, { piece, values }: PlayerState): Pan["moves"] {
  const { press, input } = findSketch(sketches, piece);
  return !press && !input && sourceParams["fractal.zoom"].when?.(values) ? "fractal" : "eye";
}

/** Whether a plain drag pans, as it does on a fractal or in a close-up, unless the piece takes the pointer itself. */
export function canPan(sketches: Sketches, state: PlayerState): boolean {
  const { press, input } = findSketch(sketches, state.piece);
  return !press && !input && (zoomTarget(sketches, state) === "fractal" || state.values["frame.zoom"] !== 1);
}

/** Turns the pointer on the picture into commands: it presses and paints, or moves a fractal or the eye. */
export class Pointer {
  /** Paint even where a drag would pan. */
  painting = false;
  #state?: PlayerState;
  /** A drag that `moves` nothing presses. */
  #drag?: { readonly gesture: number; moves?: Pan["moves"]; twist: number };
  #wheel = { gesture: 0, at: -Infinity };
  /** The fingers that are down, in client pixels. */
  readonly #touches = new Map<number, Spot>();

  constructor(
    private readonly stage: HTMLElement,
    private readonly link: Link,
    private readonly sketches: Sketches,
  ) {
    onState(link, (state) => (this.#state = state));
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
    if (!this.#state || event.button > MIDDLE_BUTTON) return;
    this.stage.setPointerCapture(event.pointerId);
    this.#touches.set(event.pointerId, { x: event.x, y: event.y });
    const target = zoomTarget(this.sketches, this.#state);
    if (this.#drag) {
      // A second finger turns a press into a pinch.
      if (!this.#drag.moves) this.link.send({ type: "release", gesture: this.#drag.gesture });
      this.#drag.moves ??= target;
      return;
    }
    const pans = canPan(this.sketches, this.#state) && this.painting === event.shiftKey;
    const moves = event.altKey || event.button === MIDDLE_BUTTON ? "eye" : pans ? target : undefined;
    const { gesture } = (this.#drag = { gesture: newGesture(), moves, twist: 0 });
    if (!moves) this.link.send({ type: "press", at: this.#spot(event), dragging: false, gesture });
  }

  #move(event: PointerEvent): void {
    const drag = this.#drag;
    if (!drag) return this.link.send({ type: "hover", at: this.#spot(event) });
    if (!this.#touches.has(event.pointerId)) return;
    const { gesture, moves } = drag;
    const before = this.#grip();
    this.#touches.set(event.pointerId, { x: event.x, y: event.y });
    if (!moves) return this.link.send({ type: "press", at: this.#spot(event), dragging: true, gesture });
    const after = this.#grip();
    const zoom = before.spread && after.spread ? after.spread / before.spread : 1;
    const twist = ((after.degrees - before.degrees + 540) % 360) - 180;
    const turns = Math.abs(drag.twist) > TWIST;
    if (!turns) drag.twist += twist;
    const turn = turns ? twist : 0;
    this.link.send({ type: "pan", moves, from: before.middle, to: after.middle, zoom, turn, gesture });
  }

  #up(event: PointerEvent): void {
    if (!this.#drag || !this.#touches.delete(event.pointerId) || this.#touches.size > 0) return;
    if (!this.#drag.moves) this.link.send({ type: "release", gesture: this.#drag.gesture });
    this.#drag = undefined;
  }

  #grip(): { middle: Spot; spread: number; degrees: number } {
    const [a, b = a] = this.#touches.values();
    return {
      middle: this.#spot({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }),
      spread: Math.hypot(a.x - b.x, a.y - b.y),
      degrees: (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI,
    };
  }

  #zoom(event: WheelEvent): void {
    const state = this.#state;
    // A trackpad's pinch arrives as small turns of the wheel with Control held.
    const pinches = event.ctrlKey;
    if (!state || (findSketch(this.sketches, state.piece).input && !event.altKey && !pinches)) return;
    event.preventDefault();
    const fresh = event.timeStamp - this.#wheel.at > WHEEL_PAUSE_MS;
    const { gesture } = (this.#wheel = {
      gesture: fresh ? newGesture() : this.#wheel.gesture,
      at: event.timeStamp,
    });
    const zoom = Math.exp(-event.deltaY * (pinches ? 0.01 : 0.002));
    const moves = event.altKey ? "eye" : zoomTarget(this.sketches, state);
    const at = this.#spot(event);
    this.link.send({ type: "pan", moves, from: at, to: at, zoom, gesture });
  }
}
