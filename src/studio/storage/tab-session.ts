// Each entry in a tab's history has its own session, so Back returns to the work that was left. Chromium can lose an
// entry's state if the page is reloaded within a second or two of opening, so a reload reads the tab's storage.

const KEY = "somscape-session";

/** The session that this page had before it was reloaded, duplicated or left, if any. */
export function tabSession(): string | undefined {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return (visit?.type === "reload" && sessionStorage.getItem(KEY)) || history.state?.session;
}

export function setTabSession(session: string): void {
  history.replaceState({ session }, "");
  sessionStorage.setItem(KEY, session);
}
