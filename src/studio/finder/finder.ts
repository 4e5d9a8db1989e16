import { element } from "../dom.ts";
import { icon } from "../icons.ts";
import { type Findable, match } from "./match.ts";
import "./finder.css";

/** A control, and the way to it. */
export interface FinderEntry extends Findable {
  /** The keys to press for it. */
  readonly shortcut?: string;
  go(): void;
}

/** The most that are listed at once. */
const MOST = 60;

function createOption({ label, place, key, help, unused, shortcut }: FinderEntry, i: number): HTMLElement {
  return element(
    "li",
    { role: "option", id: `found-${i}`, class: unused && "unused" },
    element("strong", {}, label),
    element("span", {}, place),
    element(shortcut ? "kbd" : "code", {}, shortcut ?? key ?? ""),
    element("small", {}, [unused, help].filter(Boolean).join(" ")),
  );
}

/** Opens the dialog in which a control is found by typing. The arrows choose one, and Enter goes to it. */
export function showFinder(entries: readonly FinderEntry[]): void {
  const input = element("input", {
    role: "combobox",
    placeholder: "Find a control",
    "aria-label": "Find a control",
    "aria-controls": "found",
    "aria-expanded": "true",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const list = element("ul", { role: "listbox", id: "found", "aria-label": "Controls", tabindex: "-1" });
  const status = element("p", { role: "status" });
  const finder = element(
    "dialog",
    { class: "finder", "aria-label": "Find a control" },
    element("label", {}, icon("find"), input),
    list,
    status,
  );
  let [found, chosen]: [FinderEntry[], number] = [[], 0];

  function choose(index: number): void {
    chosen = (index + found.length) % found.length;
    [...list.children].forEach((option, i) => (option.ariaSelected = String(i === chosen)));
    input.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
  }
  function search(): void {
    found = match(entries, input.value).slice(0, MOST);
    list.replaceChildren(...found.map(createOption));
    status.textContent = found.length > 0 ? "" : `No control here matches "${input.value.trim()}".`;
    choose(0);
  }
  function go(entry?: FinderEntry): void {
    if (!entry) return;
    finder.close();
    entry.go();
  }

  input.addEventListener("input", search);
  finder.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    if (step === 0) go(found[chosen]);
    else choose(chosen + step);
  });
  finder.addEventListener("click", (event) => {
    event.stopPropagation();
    if (event.target === finder) finder.close();
    else go(found[[...list.children].findIndex((option) => option.contains(event.target as Node))]);
  });
  finder.addEventListener("close", () => finder.remove());
  document.body.appendChild(finder).showModal();
  search();
}
