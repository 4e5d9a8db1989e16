import { expect, test, vi } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { readSceneFile } from "../../src/formats/scene/scene-file.ts";
import { writeFiles } from "../../src/live/work/files.ts";
import { keepSaving } from "../../src/studio/storage/keep-saving.ts";
import { startStudio } from "../helpers/player.js";

vi.mock("../../src/live/work/files.ts", async (original) => ({ ...(await original()), writeFiles: vi.fn() }));

/** A playing studio whose autosave of a change is some stages along. It goes on only when `takeTurn` is called. */
async function saving(stages) {
  const settings = { piece: "weave", side: 16, source: "fractal", "fractal.detail": 240 };
  const { player, handler, send } = await startStudio(sketches, { settings, draws: false });
  const [listeners, turns] = [{}, []];
  vi.stubGlobal("addEventListener", (name, listener) => (listeners[name] = listener));
  vi.stubGlobal("document", { hidden: false, addEventListener() {} });
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("setInterval", () => {});
  player.idle.turn = () => new Promise((resolve) => turns.push(resolve));
  const takeTurn = () => (turns.shift()(), vi.advanceTimersByTimeAsync(0));
  writeFiles.mockClear();
  keepSaving("session", player, handler, expect.unreachable);

  await send({ type: "set", values: { yarn: 0.3 } });
  await vi.advanceTimersByTimeAsync(600);
  for (let i = 0; i < stages; i++) await takeTurn();
  return { send, takeTurn, leave: listeners.beforeunload };
}

const savedYarns = () =>
  writeFiles.mock.calls
    .flat()
    .filter(({ path }) => path.endsWith(".scene"))
    .map(({ contents }) => readSceneFile(contents, "It").scene.values.yarn);

test("an autosave takes three turns", async () => {
  const { takeTurn } = await saving(2);
  expect(savedYarns()).toEqual([]);
  await takeTurn();
  expect(savedYarns()).toEqual([0.3]);
});

test.each([0, 1, 2])(
  "one that is %i stages along never lands on top of the save made on leaving",
  async (stages) => {
    const { send, takeTurn, leave } = await saving(stages);
    await send({ type: "set", values: { yarn: 0.7 } });
    void leave();
    expect(savedYarns()).toEqual([0.7]);
    await takeTurn();
    expect(savedYarns()).toEqual([0.7]);
  },
);

test("where frames are so slow that the next autosave comes first, that one does not wait", async () => {
  const { send } = await saving(1);
  await send({ type: "set", values: { yarn: 0.7 } });
  await vi.advanceTimersByTimeAsync(600);
  expect(savedYarns()).toEqual([0.7]);
});
