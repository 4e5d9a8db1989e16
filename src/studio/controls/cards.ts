import { button, dialog, element } from "../dom.ts";

/** One thing to choose from a dialog of pictures. */
export interface Card {
  readonly picture: HTMLElement;
  readonly title: string;
  readonly about?: string;
  readonly isCurrent?: boolean;
  readonly attributes?: Readonly<Record<string, string>>;
  choose(this: void): void;
}

/** Opens a dialog of cards, among which the arrow keys move. Choosing one closes it. */
export function showCards(title: string, className: string, cards: readonly Card[]): void {
  const buttons = cards.map((card) =>
    button(
      () => (picker.close(), card.choose()),
      { class: "card", "aria-current": String(card.isCurrent === true), ...card.attributes },
      card.picture,
      element("strong", { title: card.title }, card.title),
      ...(card.about ? [element("small", {}, card.about)] : []),
    ),
  );
  const wall = element("div", { class: "wall" }, ...buttons);
  wall.addEventListener("keydown", (event) => {
    const across = buttons.filter((card) => card.offsetTop === buttons[0].offsetTop).length;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
    if (!move) return;
    event.preventDefault();
    buttons[buttons.findIndex((card) => card === event.target) + move]?.focus();
  });
  const picker = dialog(title, `picker ${className}`, wall);
  picker.addEventListener("close", () => picker.remove());
  picker.showModal();
  (buttons.find((card) => card.ariaCurrent === "true") ?? buttons[0]).focus();
}
