import { expect, test, vi } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { readSceneFile } from "../../src/formats/scene/scene-file.ts";
import { writeFiles } from "../../src/live/work/files.ts";
import { keepSaving } from "../../src/studio/storage/keep-saving.ts";
import { startStudio } from "../helpers/player.js";

vi.mock("../../src/live/work/files.ts", async (original) => ({ ...(await original()), writeFiles: vi.fn() }));

test.each([0, 1, 2])(
  "an autosave that is %i stages along never lands on top of the one made on leaving",
  async (stages) => {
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
    await send({ type: "set", values: { yarn: 0.7 } });
    void listeners.beforeunload();
    expect([writeFiles.mock.calls.length, turns.length]).toEqual([1, 1]);
    while (turns.length > 0) await takeTurn();

    const scenes = writeFiles.mock.calls.flat().filter(({ path }) => path.endsWith(".scene"));
    expect(scenes.map(({ contents }) => readSceneFile(contents, "It").scene.values.yarn)).toEqual([0.7]);
  },
);
