import { type Control, SHOW_HEADER, type Status } from "../../status.ts";

const RESTART = "Start the show again from its first entry? The screen is blank for some seconds.";

/** Sets up Next, Blackout and Restart, and returns the function that updates them. `onDone` follows each request. */
export function createControls(onDone: (problem?: string) => void): (status: Status) => void {
  const [next, blackout, restart] = ["next", "blackout", "restart"].map(
    (id) => document.getElementById(id) as HTMLButtonElement,
  );
  let shown: Status | undefined;

  async function post(control: Control): Promise<void> {
    const headers = { [SHOW_HEADER]: encodeURIComponent(shown?.folder ?? "") };
    const response = await fetch(control, { method: "POST", headers }).catch(() => undefined);
    onDone(response?.ok ? undefined : "The show did not take that. Reload this page, and try again.");
  }

  next.addEventListener("click", () => post("next"));
  // The second click of a double click would undo the first.
  blackout.addEventListener(
    "click",
    ({ detail }) => detail > 1 || post(shown?.blackout ? "lift" : "blackout"),
  );
  restart.addEventListener("click", () => confirm(RESTART) && post("restart"));
  return (status) => {
    shown = status;
    next.disabled = status.state !== "playing" || (status.entries.length < 2 && !status.watched);
    blackout.textContent = status.blackout ? "Lift the blackout" : "Blackout";
  };
}
