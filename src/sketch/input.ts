/** Something that the pointer did, under the name of the browser's event. `x` and `y` are in source units. */
export interface PointerInput {
  readonly type: "pointermove" | "pointerdown" | "pointerup" | "dblclick" | "wheel";
  readonly x: number;
  readonly y: number;
  readonly button: number;
  readonly buttons: number;
  readonly deltaY?: number;
}

/** A key that went down or up, with the fields of the browser's event. */
export interface KeyInput {
  readonly type: "keydown" | "keyup";
  readonly key: string;
  readonly code: string;
  readonly keyCode: number;
}

/** A pointer or key event, as the log keeps it. */
export type SketchInput = PointerInput | KeyInput;
