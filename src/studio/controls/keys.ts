import type { IconName } from "../icons.ts";
import type { PlayerState } from "../../live/link.ts";

/** Something the artist can do. One entry gives its key, its button and its line in the help. */
export interface Action {
  readonly label: string;
  /** Its heading in the help. */
  readonly group: string;
  /** Each is a `KeyboardEvent.key` in lower case, after "mod+" for Control or Command and "mod+shift+"; or else a `code`. */
  readonly keys: readonly string[];
  /** How the help writes the keys, where listing them would be long. */
  readonly shown?: string;
  readonly icon?: IconName;
  /** Holding the key does it again. */
  readonly repeats?: boolean;
  /** Whether there is anything for it to do. */
  readonly enabled?: (state: PlayerState) => boolean;
  /** Its key works even while it seems disabled, since the reported state can lag behind quick typing. */
  readonly eager?: boolean;
  /** Its key works even while a dialog is open. */
  readonly urgent?: boolean;
  /** `key` is the place in `keys` of the one that was pressed. */
  run(state: PlayerState, key: number): void;
}

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=range])";
const NAMES: Readonly<Record<string, string>> = {
  " ": "Space",
  mod: /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl",
  shift: "Shift",
};

/** An action's keys as people write them. */
export function keysOf({ keys, shown }: Action): string {
  const name = (part: string): string => NAMES[part] ?? part.toUpperCase();
  return shown ?? keys.map((key) => key.split("+").map(name).join("+")).join("  ");
}

function nameOf(event: KeyboardEvent): string {
  const key = event.key.toLowerCase();
  // Many layouts type brackets with AltGr, which Windows reports as Control and Alt.
  if (event.altKey) return /^[^a-z\d]$/.test(key) ? key : "";
  return event.ctrlKey || event.metaKey ? `mod+${event.shiftKey ? "shift+" : ""}${key}` : key;
}

/** Whether the focused control has its own use for a key. */
function isTaken(target: Element, key: string): boolean {
  if (target.matches(TEXT_FIELDS)) return !/^mod\+[sok]$/.test(key);
  return (
    target !== document.body &&
    (/^( |enter)$/.test(key)
      ? target.matches("button, input, select, a, summary")
      : /^(arrow|home$)/.test(key))
  );
}

/** Whether a key was pressed in a one-line text field, and not just to pick a character from an input method. */
const isTypedIn = (target: Element, { isComposing }: KeyboardEvent): boolean =>
  target instanceof HTMLInputElement && target.matches(TEXT_FIELDS) && !isComposing;

/** Runs actions from the keyboard, except while a dialog is open or the artist is typing. */
export function listenToKeys(actions: readonly Action[], latest: () => PlayerState | undefined): void {
  let pointing = false;
  addEventListener("keydown", (event) => {
    pointing = false;
    const target = event.target as HTMLElement;
    const [typed, state] = [nameOf(event), latest()];
    if (!state) return;
    const inDialog = document.querySelector("dialog[open]") !== null;
    if (!inDialog) {
      // Enter ends the typing of a value, so that the next key is a shortcut again.
      if (typed === "escape" || (typed === "enter" && isTypedIn(target, event))) return target.blur();
      // On a closed list, a letter would choose the first option that starts with it.
      if (target.matches("select") && /^\S$/.test(typed)) event.preventDefault();
    }
    // Shift and a digit types a different character on each layout, so that is matched by the key's `code`.
    // On many it types the slash, and still goes to a cue.
    const isNamed =
      actions.some(({ keys }) => keys.includes(typed)) && !(typed === "/" && event.code === "Digit7");
    const byPlace = typed.length === 1 && !isNamed;
    const key = byPlace ? event.code.toLowerCase() : typed;
    const action = actions.find(
      ({ keys, eager, enabled }) => keys.includes(key) && (eager || enabled?.(state) !== false),
    );
    if (!action || isTaken(target, key) || (inDialog && !action.urgent)) return;
    event.preventDefault();
    if (action.repeats || !event.repeat) action.run(state, action.keys.indexOf(key));
  });

  // A control that is used by pointer gives up the focus, or Space would press it again rather than pause.
  const blurOn = (selector: string) => (event: Event) => {
    const control = (event.target as Element).closest<HTMLElement>(selector);
    if (pointing && !control?.closest("dialog")) control?.blur();
  };
  addEventListener("pointerdown", () => (pointing = true), true);
  addEventListener("click", blurOn("button, [type=checkbox]"), true);
  addEventListener("change", blurOn("select"), true);
}
