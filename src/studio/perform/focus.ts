/** If a row that is being removed has the focus, moves it to `next`. It would otherwise go to the page's top. */
export function moveFocus(row: Element, next: HTMLButtonElement): void {
  if (!row.contains(document.activeElement)) return;
  // The button may be disabled because the list was full, and removing the row makes room.
  next.disabled = false;
  next.focus();
}
