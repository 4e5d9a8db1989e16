import { TICK_RATE } from "../../sketch/clock.ts";
import { element } from "../dom.ts";
import { drawing } from "../icons.ts";
import type { Link } from "../../live/link.ts";
import { clockOf } from "../../math/numbers.ts";

const POINTS = 160;
const [WIDTH, HEIGHT] = [96, 24];

/** The piece's clock and a graph of its recent error, on a logarithmic scale. */
export function createErrorGraph(link: Link): HTMLElement {
  const graph = drawing(`0 0 ${WIDTH} ${HEIGHT}`, "graph");
  const clock = element("time");
  const reading = element("span");
  const title = "The piece's time, and its error: how far samples lie from their nearest nodes.";
  const meter = element("div", { class: "meter", title }, graph, element("div", {}, clock, reading));
  let logs: number[] = [];
  let last = -1;

  link.listen((report) => {
    if (report.type !== "progress" || report.tick === last) return;
    const { tick, error = NaN } = report;
    if (tick < last) logs = [];
    last = tick;
    if (error > 0) logs = [...logs.slice(1 - POINTS), Math.log(error)];

    const top = Math.max(...logs);
    // A minimum range keeps a settled map's small noise from filling the graph.
    const range = Math.max(top - Math.min(...logs), 1);
    const place = (log: number, i: number): string =>
      `${((WIDTH * i) / Math.max(logs.length - 1, 30)).toFixed(1)} ${(2 + ((HEIGHT - 4) * (top - log)) / range).toFixed(1)}`;
    graph.firstElementChild!.setAttribute("d", logs.length > 0 ? `M${logs.map(place).join("L")}` : "");

    clock.dateTime = `${(tick / TICK_RATE).toFixed(3)}s`;
    clock.textContent = clockOf(Math.floor(tick / TICK_RATE));
    reading.textContent = error >= 0 ? `error ${error.toPrecision(2)}` : "";
  });
  return meter;
}
