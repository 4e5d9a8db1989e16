import type { Value, Values } from "../../sketch/params/param.ts";
import type { PlainWidget } from "../../sketch/plain/program.ts";
import { type Realm, wrap } from "./realm.ts";

/** Ties the elements that `createSlider` and the like make, which nobody can see, to controls on the panel. */
export class Widgets {
  readonly #elements = new Map<string, HTMLInputElement>();

  constructor(
    private readonly realm: Realm,
    widgets: readonly PlainWidget[],
    values: () => Values,
  ) {
    for (const call of new Set(widgets.map((widget) => widget.call))) {
      wrap(realm.p5.prototype, call, (create, _p, ...given) => {
        const made = create(...given) as { elt: HTMLElement };
        const isThis = (widget: PlainWidget): boolean =>
          widget.call === call &&
          JSON.stringify(widget.given) === JSON.stringify(given) &&
          !this.#elements.has(widget.key);
        const key = widgets.find(isThis)?.key;
        if (key === undefined) return made;
        this.#elements.set(key, made.elt.querySelector("input") ?? (made.elt as HTMLInputElement));
        this.#show(key, values()[key]);
        return made;
      });
    }
  }

  /** Moves the elements of the parameters that have changed, and tells their listeners. */
  set(changes: Values): void {
    for (const [key, value] of Object.entries(changes)) {
      const element = this.#elements.get(key);
      if (!element) continue;
      this.#show(key, value);
      const pressing = value ? ["pointerdown", "mousedown", "pointerup", "mouseup", "click"] : [];
      for (const name of element.tagName === "BUTTON" ? pressing : ["input", "change"])
        element.dispatchEvent(new this.realm.Event(name, { bubbles: element.tagName !== "BUTTON" }));
    }
  }

  #show(key: string, value: Value): void {
    const element = this.#elements.get(key)!;
    if (element.type === "checkbox") element.checked = value === true;
    else if (element.tagName !== "BUTTON") element.value = String(value);
  }
}
