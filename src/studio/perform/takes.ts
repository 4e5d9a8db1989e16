import { TICK_RATE } from "../../sketch/clock.ts";
import { describeSeconds } from "../../math/duration.ts";
import { messageOf } from "../../math/message.ts";
import { button, download, element, iconButton, onSingleClick } from "../dom.ts";
import { icon } from "../icons.ts";
import { type Link, onState } from "../../live/link.ts";
import type { Messages } from "../messages.ts";
import {
  deleteTake,
  findInterrupted,
  finishTake,
  listTakes,
  loadTake,
  type TakeLabel,
} from "../../live/takes/take-store.ts";
import type { PerformContext } from "./context.ts";

/** Such as 1:05. */
export const lengthOf = (ticks: number): string => describeSeconds(Math.floor(ticks / TICK_RATE));
const dateOf = ({ began }: TakeLabel): string =>
  new Date(began).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

/** Offers to go on with a take that a crash or a reload cut short. */
export async function offerToCarryOn(link: Link, messages: Messages): Promise<void> {
  const label = await findInterrupted().catch(() => undefined);
  if (!label) return;
  const text = `The take of ${dateOf(label)} was cut short at ${lengthOf(label.ticks)}.`;
  if (await messages.ask(text, "Carry on from there"))
    link.send({ type: "take", action: "carry on", id: label.id });
  else if ((await findInterrupted())?.id === label.id) await finishTake(label);
}

/** The slider that moves about in a take being watched. */
function createScrubber(link: Link): HTMLElement {
  const slider = element("input", { type: "range", min: "0", "aria-label": "Place in the take" });
  const back = button(() => link.send({ type: "take", action: "stop" }), {}, "Back to live");
  const scrubber = element("div", { class: "scrubber", hidden: true }, slider, back);
  let held = false;
  slider.addEventListener("input", () => (held = true));
  slider.addEventListener("change", () => {
    held = false;
    link.send({ type: "take", action: "seek", ticks: slider.valueAsNumber });
  });
  link.listen((report) => {
    if (report.type !== "progress") return;
    const { ticks = 0, length } = report.take ?? {};
    scrubber.hidden = length === undefined;
    if (!held && length !== undefined) Object.assign(slider, { max: String(length), value: String(ticks) });
  });
  return scrubber;
}

/** The record button, and the takes in the work folder. */
export function createTakes({ link, messages }: PerformContext): HTMLElement {
  let recording: string | undefined;
  const list = element("ol");
  const attempt = (work: () => Promise<unknown>) => (): void =>
    void work().catch((error: unknown) => messages.problem(messageOf(error)));

  const createRow = (label: TakeLabel): HTMLElement => {
    const name = `the take of ${dateOf(label)}`;
    const watch = async () => link.send({ type: "take", action: "watch", file: await loadTake(label) });
    const save = async (): Promise<void> => {
      const file = await loadTake(label);
      download(file, file.name);
      messages.note(`Saved ${file.name}. To make a video of it: somscape render ${file.name} -o set.mp4`);
    };
    const remove = async (): Promise<void> => {
      if (await messages.ask(`Delete ${name} from the work folder?`, "Delete"))
        await deleteTake(label.id).then(refresh);
    };
    const facts = `${lengthOf(label.ticks)} · ${Math.ceil(label.bytes / 1e6)} MB`;
    return element(
      "li",
      {},
      element("p", {}, dateOf(label), element("span", {}, facts)),
      iconButton("play", `Watch ${name}`, attempt(watch)),
      iconButton("save", `Save ${name}`, attempt(save)),
      iconButton("trash", `Delete ${name}`, attempt(remove)),
    );
  };
  async function refresh(): Promise<void> {
    const labels = await listTakes().catch(() => []);
    list.replaceChildren(...labels.filter(({ id }) => id !== recording).map(createRow));
  }

  const words = element("span");
  const toggle = (): void => link.send({ type: "take", action: recording ? "stop" : "record" });
  // Another studio may have added a take.
  addEventListener("focus", refresh);
  const record = button(onSingleClick(toggle), { class: "worded wide" }, icon("record"), words);
  onState(link, (state) => {
    if (recording === state.recording && words.textContent) return;
    recording = state.recording;
    words.textContent = recording ? "Stop the take" : "Record a take";
    void refresh();
  });
  return element("div", { class: "takes" }, record, createScrubber(link), list);
}
