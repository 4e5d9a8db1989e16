import type { Link, PlayerState } from "../../live/link.ts";
import { hasLayer, NO_PIECE, UPPER_LAYERS } from "../../sketch/params/layers.ts";
import type { Values } from "../../sketch/params/param.ts";
import { SWAP } from "../../sketch/run/plan.ts";
import { piecesOf } from "../../sketch/run/scene.ts";
import { findSketch, type Sketches } from "../../sketch/sketch.ts";
import { button, element } from "../dom.ts";
import type { ShownLayer } from "./shown-layer.ts";

/** The controls that choose which layer the panel shows, and that add, solo, swap and remove layers. */
export class LayerBar {
  readonly #tabs = element("div", { class: "presets", role: "group", "aria-label": "Layers" });
  readonly #solo = button(() => this.#toggleSolo(), { title: "Shows this layer alone" }, "Solo");
  readonly #swap = button(() => this.#swapLayers(), { title: "Exchanges it with the next layer" }, "Swap");
  readonly #remove = button(() => this.#removeLayer(), { title: "Removes this layer" }, "Remove");
  /** Shows only while there is more than one layer. */
  readonly element = element(
    "div",
    { class: "layers" },
    this.#tabs,
    element("div", { class: "presets" }, this.#solo, this.#swap, this.#remove),
  );
  /** A menu of pieces, which adds the chosen one as a layer. */
  readonly adder = element("select", { class: "add-layer", "aria-label": "Add a layer" });
  #state!: PlayerState;
  #listed = "";

  constructor(
    private readonly sketches: Sketches,
    private readonly link: Link,
    private readonly shown: ShownLayer,
  ) {
    this.adder.addEventListener("change", () => {
      const free = UPPER_LAYERS.find((layer) => !this.#layers.includes(layer))!;
      this.#set({ [`layer.${free}.piece`]: this.adder.value });
      shown.show(free);
      this.adder.value = "";
      this.adder.blur();
    });
  }

  show(state: PlayerState): void {
    this.#state = state;
    const [layers, pieces] = [this.#layers, piecesOf(state)];
    const titles = [...this.sketches].map(([id, { title }]) => [title, id]);
    if (this.#listed !== (this.#listed = JSON.stringify([layers, pieces, titles]))) {
      this.adder.replaceChildren(
        new Option("Add a layer…", ""),
        ...titles.map(([title, id]) => new Option(title, id)),
      );
      this.#tabs.replaceChildren(
        ...layers.map((layer, i) =>
          button(() => this.shown.show(layer), {}, `${layer} ${findSketch(this.sketches, pieces[i]).title}`),
        ),
      );
    }
    layers.forEach((layer, i) => (this.#tabs.children[i].ariaPressed = String(layer === this.selected)));
    this.#solo.ariaPressed = String(state.values["layer.solo"] === this.selected);
    this.element.hidden = layers.length === 1;
    this.adder.hidden = layers.length > UPPER_LAYERS.length;
  }

  get selected(): number {
    return this.shown.number;
  }

  get #layers(): number[] {
    return [1, ...UPPER_LAYERS].filter((layer) => hasLayer(this.#state.values, layer));
  }

  #set(values: Values): void {
    this.link.send({ type: "set", values });
  }

  #toggleSolo(): void {
    this.#set({ "layer.solo": this.#state.values["layer.solo"] === this.selected ? 0 : this.selected });
  }

  /** Moves the piece down a layer, or up from the first, and keeps showing it. */
  #swapLayers(): void {
    const [layers, { selected }] = [this.#layers, this];
    const other = selected === 1 ? layers[1] : layers[layers.indexOf(selected) - 1];
    this.#set({ [SWAP]: Math.max(selected, other) });
    this.shown.show(other);
  }

  /** The next layer takes the place of the first. */
  #removeLayer(): void {
    const layer = this.selected === 1 ? this.#layers[1] : this.selected;
    this.#set({ ...(this.selected === 1 && { [SWAP]: layer }), [`layer.${layer}.piece`]: NO_PIECE });
  }
}
