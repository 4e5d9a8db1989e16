/** A row that is about to go gives the keyboard, if it has it, to `heir`. It would otherwise fall back to the page's top. */
export function handFocusOn(row: Element, heir: HTMLButtonElement): void {
  if (!row.contains(document.activeElement)) return;
  // Whatever made it unusable ends with the row.
  heir.disabled = false;
  heir.focus();
}
