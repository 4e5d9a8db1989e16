import { button, element } from "./dom.ts";
import { icon } from "./icons.ts";

const MOST = 4;
const NOTE_MS = 5000;
const LONG_MS = 15_000;

/**
 * Short notes at the top of the page. They show over dialogs, and even while the controls are hidden. Where a method
 * returns a function, that removes the note.
 */
export class Messages {
  readonly #list = element("div", { class: "messages", popover: "manual", role: "status" });

  constructor() {
    document.body.append(this.#list);
    this.#list.showPopover();
  }

  /** Says what has happened. */
  note(text: string): () => void {
    return this.#show(text, "message", NOTE_MS);
  }

  /** Says what has happened, and stays until it is dismissed. */
  notice(text: string): () => void {
    return this.#show(text, "message");
  }

  /** Shows a progress bar, until the function it returns is called. */
  progress(text: string, bar: HTMLProgressElement): () => void {
    return this.#show(text, "message", undefined, [bar]);
  }

  /** Says what went wrong, for long enough to read. */
  problem(text: string): void {
    this.#show(text, "message problem", LONG_MS);
  }

  /** Says what is wrong, until the function it returns is called. */
  fault(text: string): () => void {
    return this.#show(text, "message problem fault");
  }

  /** Suggests something, with a button that does it, for long enough to decide. */
  offer(text: string, label: string, accept: () => void): () => void {
    const agree = button(() => (accept(), remove()), {}, label);
    const remove = this.#show(text, "message question", LONG_MS, [agree]);
    return remove;
  }

  /** Says what is ambiguous, with a button for each way to settle it. It stays until it is answered or replaced. */
  choose(text: string, choices: readonly (readonly [label: string, accept: () => void])[]): void {
    this.#list.querySelector(".choices")?.parentElement!.remove();
    const buttons = choices.map(([label, accept]) => button(() => (accept(), remove()), {}, label));
    const remove = this.#show(text, "message question", undefined, [
      element("div", { class: "choices" }, ...buttons),
    ]);
  }

  /** Asks something, and stays until it is answered. Dismissing it says no. */
  ask(text: string, yes: string): Promise<boolean> {
    return new Promise((answer) => {
      const agree = button(() => (answer(true), remove()), {}, yes);
      const remove = this.#show(text, "message question", undefined, [agree], () => answer(false));
    });
  }

  #show(
    text: string,
    className: string,
    duration?: number,
    buttons: Node[] = [],
    onEnd?: () => void,
  ): () => void {
    const remove = (): void => {
      message.remove();
      onEnd?.();
    };
    const dismiss = button(remove, { class: "icon", "aria-label": "Dismiss" }, icon("close"));
    const message = element("div", { class: className }, element("p", {}, text), ...buttons, dismiss);
    const others = [...this.#list.children].filter((other) => other.firstChild!.textContent !== text);
    this.#list.replaceChildren(
      ...others.filter((other, i) => i > others.length - MOST || other.matches(".question, .fault")),
      message,
    );
    // Showing it anew puts it above any dialog that has opened since.
    this.#list.hidePopover();
    this.#list.showPopover();
    if (duration) setTimeout(remove, duration);
    return remove;
  }
}
