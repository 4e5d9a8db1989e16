import { expect, onTestFinished, test, vi } from "vitest";
import { capture } from "../../src/inputs/devices.ts";

test("a device that does not answer is reported, and is still used if it answers later", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  let allow;
  const getUserMedia = () => new Promise((resolve) => (allow = resolve));
  vi.stubGlobal("navigator", { mediaDevices: { getUserMedia } });
  const context = { signal: new AbortController().signal, status: vi.fn(), post: vi.fn() };
  const opening = capture("video", "default", {}, context);
  await vi.advanceTimersByTimeAsync(9000);
  expect(context.post).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  expect(context.post.mock.lastCall[0].text).toMatch(/^The camera does not answer.*privacy settings/);

  allow({ getTracks: () => [Object.assign(new EventTarget(), { label: "Webcam" })] });
  await opening;
  expect(context.status).toHaveBeenLastCalledWith("Using Webcam.");
});
