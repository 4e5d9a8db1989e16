import type { Sketch, Sketches } from "../../sketch/sketch.ts";
import { button, dialog, element } from "../dom.ts";
import { type Link, onState } from "../../live/link.ts";
import type { ShownLayer } from "../panel/shown-layer.ts";

/** The dialog for choosing a piece. `thumbnails` holds picture URLs by piece; the function returned opens it. */
export function createPicker(
  link: Link,
  sketches: Sketches,
  thumbnails: ReadonlyMap<string, string>,
  layer: ShownLayer,
): () => void {
  let [cards, playing]: [HTMLElement[], string] = [[], ""];
  const cardOf = ([piece, { title, about = "" }]: [string, Sketch]): HTMLElement => {
    const src = thumbnails.get(piece);
    const choose = (): void => {
      picker.close();
      // A piece that is chosen here is there to be watched, so a pause ends.
      link.send({ type: "play", playing: true });
      link.send({ type: "set", values: { [layer.key("piece")]: piece } });
    };
    const picture = src ? [element("img", { src, alt: "", loading: "lazy" })] : [];
    return button(
      choose,
      { class: "card", "data-piece": piece, "aria-current": String(piece === playing) },
      ...picture,
      element("strong", {}, title),
      element("span", {}, about),
    );
  };
  const wall = element("div", { class: "wall" });
  const picker = dialog("Pieces", "picker", wall);

  wall.addEventListener("keydown", (event) => {
    const across = cards.filter((card) => card.offsetTop === cards[0].offsetTop).length;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (!move) return;
    event.preventDefault();
    cards[cards.findIndex((card) => card === event.target) + move]?.focus();
  });
  onState(link, (state) => (playing = layer.pieceIn(state)));
  return () => {
    // The artist may have added or edited a piece since last time.
    wall.replaceChildren(...(cards = [...sketches].map(cardOf)));
    picker.showModal();
    cards.find((card) => card.ariaCurrent === "true")?.focus();
  };
}
