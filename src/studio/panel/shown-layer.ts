import { type Link, onState, type PlayerState } from "../../live/link.ts";
import { hasLayer, keyInLayer } from "../../sketch/params/layers.ts";

/** The layer that the panel shows, and that the keys and dropped pictures go to. */
export class ShownLayer {
  number = 1;
  /** A layer to show as soon as it is there. */
  #awaited?: number;

  /** Make it before any control that reads it, so that it hears each state first. */
  constructor(private readonly link: Link) {
    onState(link, ({ values }) => {
      if (this.#awaited && hasLayer(values, this.#awaited))
        [this.number, this.#awaited] = [this.#awaited, undefined];
      if (!hasLayer(values, this.number)) this.number = 1;
    });
  }

  /** Shows a layer, or one that has just been asked for once it has come. */
  show(layer: number): void {
    this.#awaited = layer;
    this.link.send({ type: "report" });
  }

  /** The key of `piece`, `preset` or a parameter in this layer. */
  key(key: string): string {
    return keyInLayer(this.number, key);
  }

  pieceIn({ piece, values }: PlayerState): string {
    return String(values[this.key("piece")] ?? piece);
  }
}
