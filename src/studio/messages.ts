import { messageOf } from "../math/message.ts";
import { button, element } from "./dom.ts";
import { icon } from "./icons.ts";

const MOST = 4;
const NOTE_MS = 5000;
const LONG_MS = 15_000;

/** Ends an import whose Cancel button was pressed. */
class Canceled extends Error {
  constructor() {
    super("The import was canceled.");
  }
}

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

  /** Shows a progress bar from its first `update` until its `end`. Its button calls `cancel` with an error to throw. */
  progress(cancel: (reason: Canceled) => void): { update(status: string, share: number): void; end(): void } {
    const [bar, words] = [element("progress"), element("p")];
    const stop = button(() => cancel(new Canceled()), {}, "Cancel");
    const message = element("div", { class: "message task" }, words, stop, bar);
    let hasShown = false;
    return {
      update: (status, share) => {
        if (bar.ariaLabel !== status) [bar.ariaLabel, words.textContent] = [status, `${status}…`];
        bar.value = share;
        if (!hasShown) this.#add(message);
        hasShown = true;
      },
      end: () => message.remove(),
    };
  }

  /** Says why something was not done: as a problem, unless the artist canceled it. */
  failure(error: unknown): void {
    if (error instanceof Canceled) this.note(error.message);
    else this.problem(messageOf(error));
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
    this.#add(message);
    if (duration) setTimeout(remove, duration);
    return remove;
  }

  #add(message: HTMLElement): void {
    const text = message.firstChild!.textContent;
    const others = [...this.#list.children].filter((other) => other.firstChild!.textContent !== text);
    this.#list.replaceChildren(
      ...others.filter((other, i) => i > others.length - MOST || other.matches(".question, .fault, .task")),
      message,
    );
    // Showing it anew puts it above any dialog that has opened since.
    this.#list.hidePopover();
    this.#list.showPopover();
  }
}
