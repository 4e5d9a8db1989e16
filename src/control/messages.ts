import { button, element, icon } from "./dom.ts";

const MOST = 4;
const NOTE_MS = 5000;
const PROBLEM_MS = 15_000;

/** Short notes at the top of the page. They show over dialogs, and even while the controls are hidden. */
export class Messages {
  readonly #list = element("div", { class: "messages", popover: "manual", role: "status" });

  constructor() {
    document.body.append(this.#list);
    this.#list.showPopover();
  }

  /** Says what has happened. The function it returns takes the note away early. */
  note(text: string): () => void {
    return this.#show(text, "message", NOTE_MS);
  }

  /** Says what went wrong, for long enough to read. */
  problem(text: string): void {
    this.#show(text, "message problem", PROBLEM_MS);
  }

  #show(text: string, className: string, duration: number): () => void {
    const remove = (): void => message.remove();
    const dismiss = button(remove, { class: "icon", "aria-label": "Dismiss" }, icon("close"));
    const message = element("div", { class: className }, element("p", {}, text), dismiss);
    const others = [...this.#list.children].filter((other) => other.textContent !== text);
    this.#list.replaceChildren(...others.slice(1 - MOST), message);
    // Showing it anew puts it above any dialog that has opened since.
    this.#list.hidePopover();
    this.#list.showPopover();
    setTimeout(remove, duration);
    return remove;
  }
}
