import { expect, onTestFinished, test, vi } from "vitest";
import { IdleQueue } from "../../src/live/player/idle-queue.ts";

/** A queue that is used to frames of 4 ms, with three tasks waiting. `frame` gives those that have started. */
async function waitingTasks() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [queue, started] = [new IdleQueue(), []];
  for (let i = 0; i < 30; i++) queue.frame(4);
  for (const name of "bca") void queue.turn({ first: name === "a" }).then(() => started.push(name));
  return async (took, gap = 16) => {
    if (took) queue.frame(took);
    await vi.advanceTimersByTimeAsync(gap);
    return started.join("");
  };
}

test("tasks start in order but for one that goes first, one after each frame, and none after a busy one", async () => {
  const frame = await waitingTasks();
  expect([await frame(4), await frame(15), await frame(4), await frame(4)]).toEqual(["a", "a", "ab", "abc"]);
});

test("tasks still start when no frame comes", async () => {
  const frame = await waitingTasks();
  expect([await frame(0, 50), await frame(0, 60), await frame(0, 200)]).toEqual(["", "a", "abc"]);
});
