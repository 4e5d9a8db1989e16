import type { OutputSettings } from "../../live/output/settings.ts";
import { button, element } from "../dom.ts";
import { createCornerPin } from "./corner-pin.ts";

/** A link that opens a view in a window of its own, and whose address can be copied. */
export function viewLink(query: string, words: string): HTMLElement {
  const link = element("a", { class: "wide", href: `view.html${query}` }, words);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    open(link.href, "_blank", "popup,noopener,width=960,height=540");
  });
  return link;
}

/** A plan of the wall, in which to choose a slice, with that slice's link and its corner pin. */
export function createSlices(settings: OutputSettings): HTMLElement {
  const count = (): number => Number(settings.values.columns) * Number(settings.values.rows);
  let picked = 1;
  const chosen = (): number => Math.min(picked, count());
  const pin = createCornerPin(settings, chosen);
  const plan = element("div", { class: "slices" });
  const link = element("div", {});
  const made = element("div", { class: "stack" }, plan, link, pin.pad);

  function show(): void {
    made.hidden = count() === 1;
    plan.style.gridTemplateColumns = `repeat(${settings.values.columns}, minmax(0, 1fr))`;
    while (plan.children.length > count()) plan.lastChild!.remove();
    for (let number = plan.children.length + 1; number <= count(); number++)
      plan.append(
        button(() => ((picked = number), show()), { "aria-label": `Slice ${number}` }, String(number)),
      );
    [...plan.children].forEach((slice, i) => (slice.ariaPressed = String(i + 1 === chosen())));
    link.replaceChildren(viewLink(`?slice=${chosen()}/${count()}`, `Open slice ${chosen()}`));
    pin.show();
  }
  settings.watch(show);
  return made;
}
