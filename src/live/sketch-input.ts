import type { KeyInput, PointerInput } from "../sketch/input.ts";
import type { Sketch } from "../sketch/sketch.ts";
import type { ScreenInput } from "./link.ts";

interface InputListener {
  /** The piece that is playing. */
  sketch(): Sketch | undefined;
  send(input: ScreenInput): void;
  /** With this, the page has keys of its own, and a sketch has the keyboard only from a click on it until Escape. */
  onGrab?(): void;
}

const POINTER_EVENTS = ["pointermove", "pointerdown", "pointerup", "dblclick", "wheel"] as const;

/** Passes the pointer on the picture, and the keys, to a piece that takes them. */
export function listenToInput(stage: HTMLElement, { sketch, send, onGrab }: InputListener): void {
  /** The piece that was last clicked, by title, which outlasts an edit. */
  let grabbedBy: string | undefined;
  const held = new Map<string, KeyInput>();
  const hasKeys = (): boolean => !!sketch()?.usesKeys && (!onGrab || grabbedBy === sketch()!.title);
  const release = (code: string): void => {
    if (held.has(code)) send({ ...held.get(code)!, type: "keyup" });
    held.delete(code);
  };

  for (const type of POINTER_EVENTS) {
    const pass = (event: MouseEvent): void => {
      if (!sketch()?.input || (event as PointerEvent).isPrimary === false) return;
      // The studio's eye takes these.
      if (onGrab && type !== "pointerup" && (event.altKey || (type === "wheel" && event.ctrlKey))) return;
      if (type === "pointerdown") stage.setPointerCapture((event as PointerEvent).pointerId);
      const { left, top, width, height } = stage.getBoundingClientRect();
      const { button, buttons, deltaY } = event as WheelEvent;
      const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
      send({ type, x, y, button, buttons, ...(type === "wheel" && { deltaY }) } satisfies PointerInput);
    };
    stage.addEventListener(type, pass, { passive: true });
  }

  const grab = ({ target }: PointerEvent): void => {
    const had = hasKeys();
    grabbedBy = stage.contains(target as Node) ? sketch()?.title : undefined;
    if (hasKeys() && !had) onGrab?.();
  };
  const press = (event: KeyboardEvent): void => {
    const { key, code, keyCode, ctrlKey, metaKey, repeat, target } = event;
    if (key === "Escape") grabbedBy = undefined;
    const isForPage = ctrlKey || metaKey || /^(Tab|F\d+)$/.test(key) || target !== document.body;
    if (!hasKeys() || isForPage) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (repeat) return;
    held.set(code, { type: "keydown", key, code, keyCode });
    send(held.get(code)!);
  };
  addEventListener("pointerdown", grab, true);
  addEventListener("keydown", press, true);
  addEventListener("keyup", ({ code }) => release(code));
  addEventListener("blur", () => held.forEach(({ code }) => release(code)));
}
