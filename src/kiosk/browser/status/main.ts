import { clockOf } from "../../../math/numbers.ts";
import { element } from "../../../render/element.ts";
import type { Status } from "../../status.ts";
import { createControls } from "./controls.ts";

// The page at the address that `somscape show` prints. Every name goes into it as text.

const REFRESH = 2000;
const STATES = {
  starting: "Starting",
  playing: "Playing",
  recovering: "Recovering",
  closed: "Closed",
  gone: "Not answering",
};

const INPUTS = { sound: "Sound", camera: "Camera", midi: "MIDI", osc: "OSC" };

const find = (id: string): HTMLElement => document.getElementById(id)!;
const write = (id: string, text: string): void => void (find(id).textContent = text);
const when = (time: number): string =>
  new Date(time).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
  });
const clock = (seconds: number): string => clockOf(Math.floor(seconds));
const gigabytes = (bytes: number): string => (bytes / 2 ** 30).toFixed(1);

function showGauge(id: string, value: number | undefined, past: readonly number[], remark: string): void {
  const gauge = find(id);
  const values = [past[0] ?? value ?? 0, ...past, value ?? past.at(-1) ?? 0];
  const top = Math.max(...values) * 1.15 || 1;
  const points = values.map((each, i) => [(100 * i) / (values.length - 1), 100 * (1 - each / top)]);
  gauge.querySelector("b")!.textContent = value?.toFixed(0) ?? "–";
  gauge.querySelector("polyline")!.setAttribute("points", points.join(" "));
  gauge.querySelector("small")!.textContent = remark;
}

function showEntries({ entries, now }: Status): void {
  const rows = entries.map(({ name, detail, seconds, skipped }, i) => {
    const played = now?.entry === i ? Math.min(now.seconds, seconds) : undefined;
    const length = played === undefined ? clock(seconds) : `${clock(played)} of ${clock(seconds)}`;
    const row = element(
      "li",
      { class: skipped && "skipped", "aria-current": played !== undefined && "true" },
      element("span", {}, name, " ", element("small", {}, detail)),
      element("small", {}, skipped ? "skipped" : length),
    );
    row.style.setProperty("--done", `${(100 * (played ?? 0)) / seconds}%`);
    return row;
  });
  const list = find("entries");
  list.replaceChildren(...rows);
  // A long playlist follows the entry that is playing, and is the reader's to scroll in between.
  if (now && list.dataset.at !== (list.dataset.at = String(now.entry)))
    list.scrollTop = rows[now.entry].offsetTop - list.clientHeight / 3;
}

function showInputs({ inputs }: Status): void {
  const rows = Object.entries(INPUTS).flatMap(([key, name]) => {
    const words = inputs[key as keyof typeof INPUTS];
    return words
      ? element("li", { class: words.startsWith("Off:") && "off" }, element("small", {}, name), words)
      : [];
  });
  find("inputs").hidden = rows.length === 0;
  find("inputs").lastElementChild!.replaceChildren(...rows);
}

const warn = (warnings: readonly (string | false)[]): void =>
  find("warnings").replaceChildren(...warnings.flatMap((text) => (text ? element("li", {}, text) : [])));

function showFaults({ faults, state, graphics, awake, pace, blackout }: Status): void {
  const warnings = [
    blackout && "The screen is blacked out, and stays so until someone lifts the blackout.",
    /swiftshader|llvmpipe|basic render/i.test(graphics) &&
      "The picture is drawn without a graphics card, which is slow. Install the card's driver, if there is one.",
    state === "playing" &&
      !awake &&
      "The system has not agreed to keep the screen on. Turn its screen saver off.",
    pace > 0 &&
      pace < 0.9 &&
      `The machine is not keeping up: the piece plays at ${Math.round(100 * pace)}% of its speed. Give it a smaller map, or a smaller size under "screen".`,
  ];
  warn(warnings);
  const rows = faults.map(({ time, text, count }) =>
    element("li", {}, element("time", {}, when(time)), count > 1 ? `${text} (${count} times)` : text),
  );
  find("faults").replaceChildren(...rows);
}

function showState(state: keyof typeof STATES, title = find("title").textContent): void {
  document.body.className = state;
  document.title = `${STATES[state]}: ${title}`;
  write("title", title);
  if (find("state").textContent !== STATES[state]) write("state", STATES[state]);
}

const showControls = createControls((problem) => (problem ? warn([problem]) : void refresh()));

function show(status: Status): void {
  const { state, now, size, history, machine, watched } = status;
  const playing = state === "playing";
  const span =
    history.length < 120 ? `${Math.max(1, history.length)} min` : `${Math.round(history.length / 60)} hours`;
  showState(state, status.title);
  write("since", `Running since ${when(status.since)}`);
  write("blank", state === "closed" ? "The screen stays black until opening time." : "No picture yet.");
  const caption = [now && status.entries[now.entry].name, now?.picture, playing && size.join(" × ")];
  write("caption", caption.filter(Boolean).join(" · "));
  showGauge(
    "rate",
    playing ? status.fps : undefined,
    history.map(({ fps }) => fps),
    `Over the last ${span} of play`,
  );
  showGauge(
    "memory",
    playing ? status.heap / 2 ** 20 : undefined,
    history.map(({ heap }) => heap / 2 ** 20),
    `${gigabytes(machine.free)} of the machine's ${gigabytes(machine.total)} GB are free`,
  );
  showControls(status);
  showEntries(status);
  showInputs(status);
  showFaults(status);
  const facts = [
    watched !== undefined && `Watched pictures: ${watched}`,
    `Graphics: ${status.graphics}`,
    `Logs and checkpoints: ${status.folder}`,
  ];
  write("footer", facts.filter(Boolean).join("\n"));
}

async function showScreenshot({ state }: Status): Promise<void> {
  const image = find("screenshot") as HTMLImageElement;
  const response = state === "playing" ? await fetch("screenshot.jpg") : undefined;
  // A busy show may miss one, and the last stays up meanwhile.
  image.hidden = !response || (image.hidden && !response.ok);
  if (!response?.ok) return;
  const old = image.src;
  image.src = URL.createObjectURL(await response.blob());
  URL.revokeObjectURL(old);
}

let timer = 0;

async function refresh(): Promise<void> {
  try {
    // A page that nobody is looking at should cost the show nothing.
    if (document.hidden) return;
    const status = (await (
      await fetch("status.json", { signal: AbortSignal.timeout(5 * REFRESH) })
    ).json()) as Status;
    show(status);
    await showScreenshot(status);
  } catch {
    showState("gone");
    warn(["The show has stopped, and this is how it last was. Start it again, or restart the computer."]);
  } finally {
    clearTimeout(timer);
    timer = window.setTimeout(refresh, REFRESH);
  }
}

void refresh();
