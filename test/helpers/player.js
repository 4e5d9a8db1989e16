import { onTestFinished, vi } from "vitest";
import { CommandHandler } from "../../src/live/commands/command-handler.ts";
import { STATE_MS } from "../../src/live/commands/reporter.ts";
import { Player } from "../../src/live/player/player.ts";
import { MediaLoader } from "../../src/media/media-loader.ts";
import { openScene } from "../../src/media/open-scene.ts";
import { createView } from "../../src/sketch/view.ts";
import { readWorkingPng } from "../../src/sources/picture.ts";
import { segmentResponse } from "./clips.js";
import { library } from "./library.js";

/** Stands in for the Web Worker that decodes stored pictures, which Node lacks. */
class DecodingWorker {
  postMessage({ stored, files }) {
    // With no results from the source's worker, the page does the work.
    if (files) queueMicrotask(() => this.onmessage({ data: { results: new Map() } }));
    // The preloader only gets pictures ready early, so its requests can go unanswered.
    if (stored)
      queueMicrotask(() => this.onmessage({ data: { result: { raster: readWorkingPng(stored) } } }));
  }
  terminate() {}
}

/** A loader that has the bundled font, and finds the `stored` files. Those may stand in for bundled ones. */
export function createLoader(sketches, stored = []) {
  vi.stubGlobal("Worker", DecodingWorker);
  const loader = new MediaLoader(sketches, async (id) => stored.find((file) => file.id === id));
  for (const file of [library.get("spartan"), ...stored])
    if (library.has(file.id)) loader.library.set(file.id, file);
  return loader;
}

/** A player and its handler, with frames and timers that only the test advances. Whatever crosses the link is cloned. */
export async function startStudio(sketches, { choices, stored, draws = true, ...opening } = {}) {
  let onFrame;
  let now = 0;
  vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  vi.stubGlobal("requestAnimationFrame", (callback) => (onFrame = callback));
  vi.stubGlobal("devicePixelRatio", 1);
  vi.stubGlobal("fetch", async (url) => segmentResponse(url));
  vi.stubGlobal(
    "ResizeObserver",
    class {
      observe() {}
    },
  );
  const canvas = { parentElement: { clientWidth: 160, clientHeight: 90 }, addEventListener() {} };
  const draw = vi.fn(async ({ sketch, state, values, stage }, { pointer }) => {
    if (draws) sketch.draw(null, state, { params: values, pointer });
    return createView(16 / 9, stage, values);
  });
  const loader = createLoader(sketches, stored);
  const player = new Player(
    await openScene(loader, opening),
    {
      canvas,
      draw,
      plain: { pace: { ticks: Infinity, wait: 0 } },
      resize: (size) => Object.assign(canvas, size),
    },
    { canvas, present: () => true },
  );
  // No frame comes while a test waits for a command.
  player.idle.turn = async () => {};
  const handler = new CommandHandler(player, loader, choices);
  const seen = { problems: [], states: 0 };
  handler.listen((report) => {
    const { type, state, text, remedies, file } = structuredClone(report);
    if (type === "state") Object.assign(seen, { state, states: seen.states + 1 });
    if (type === "problem") seen.problems.push(text);
    if (remedies) seen.remedies = remedies;
    if (type === "file") seen.file = file;
  });
  async function frames(count, hertz = 60) {
    for (let i = 0; i < count; i++) await onFrame((now += 1000 / hertz));
  }
  async function send(...commands) {
    for (const command of commands)
      handler.send(structuredClone(typeof command === "string" ? { type: command } : command));
    await handler.settled();
    await vi.advanceTimersByTimeAsync(STATE_MS);
  }
  await frames(1);
  return { player, handler, loader, draw, seen, frames, send };
}
