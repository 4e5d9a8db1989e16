import { describe, expect, test, vi } from "vitest";
import { TakeWriter } from "../../src/formats/take/writer.ts";
import { cornersOf, outputParams, readOutputValue, withCorners } from "../../src/live/output/params.ts";
import { readViewAddress, sliceAt } from "../../src/live/views/address.ts";
import { ServerClock } from "../../src/live/views/server-clock.ts";
import { tileOf } from "../../src/render/slice.ts";
import { defaultsOf } from "../../src/sketch/params/param.ts";
import { withOriginal } from "../helpers/library.js";
import { startStudio } from "../helpers/player.js";
import { wavesPng } from "../helpers/show.js";
import { sketches } from "../helpers/sketches.js";
import { openTake, replay } from "../helpers/takes.js";
import { DELAY, watchStudio } from "../helpers/views.js";

const SETTINGS = defaultsOf(outputParams);
const picture = (number) => ({
  id: `p${number}`,
  name: "waves.png",
  kind: "picture",
  bytes: wavesPng(number),
});

const startStage = async () => watchStudio(await startStudio(sketches, { settings: { piece: "counter" } }));

describe("a view", () => {
  test("joins at any moment, and shows each state a fixed delay later, through every kind of change", async () => {
    const { join, frames, until, set, send, isInStep } = await startStage();
    const first = join();
    await set({ source: "p1", speed: 3 }, [picture(1)]);
    await frames(37);
    await set({ piece: "other", crossfade: 1 });
    await frames(11);
    const views = [first, join()];
    await until(() => views.every(isInStep));
    for (const change of [
      { kick: true },
      { side: 6 },
      { "lfo.1.target": "speed" },
      { freeze: true },
      "undo",
      "step",
    ]) {
      await (typeof change === "string" ? send(change) : set(change));
      for (let frame = 0; frame < 25; frame++) {
        await frames(1);
        expect(views.map(isInStep), `${JSON.stringify(change)}, frame ${frame}`).toEqual([true, true]);
      }
    }
    expect(views.map(({ losses, follower }) => [losses, follower.checked > 0])).toEqual([
      [[], true],
      [[], true],
    ]);
  });

  test("takes one tick a frame while the studio drops frames", async () => {
    const { join, frames, until, isInStep } = await startStage();
    const view = join();
    await until(() => isInStep(view));
    const ticks = [];
    view.follower.player.onFrame = () => ticks.push(view.follower.player.composition.tick);
    await frames(30, 3);
    expect(ticks).toEqual(Array.from({ length: 30 }, (_, frame) => ticks[0] + frame));
  });

  test("is sent no more snapshots, and does not disturb a take that is recorded beside it", async () => {
    const { join, frames, set, player, broadcaster } = await startStage();
    const view = join();
    await frames(5);
    const writer = new TakeWriter(player.composition);
    player.onStep = () => writer.stepped(100);
    view.bytes = 0;
    await frames(120);
    expect(view.bytes / 2).toBeLessThan(5000);
    broadcaster.leave(0);
    await set({ speed: 7 });
    await frames(60);
    await writer.settled();
    const played = await replay(await openTake(Buffer.concat(writer.close())), sketches);
    expect(played.hash()).toBe(player.composition.hash());
  });

  test("notices that its state has gone wrong, and starts again from a snapshot", async () => {
    const { join, until, isInStep } = await startStage();
    const view = join();
    await until(() => isInStep(view));
    view.follower.player.run.state.total += 1;
    await until(() => view.losses.length > 0);
    await until(() => isInStep(view));
    expect(view.losses).toEqual([undefined]);
  });

  test("goes dark on time while it waits for a file, and then catches up", async () => {
    const { join, frames, until, set, isInStep, network } = await startStage();
    const view = join();
    await until(() => isInStep(view));
    let arrive;
    network.files = new Promise((resolve) => (arrive = resolve));
    await set({ source: "p2" }, [picture(2)]);
    await frames(3);
    await set({ blackout: true });
    await frames(DELAY + 1);
    expect([view.dark, isInStep(view)]).toEqual([true, false]);
    arrive();
    await until(() => isInStep(view));
    expect([view.dark, view.losses]).toEqual([true, []]);
  });

  test("obeys a blackout even when it cannot show the piece", async () => {
    const { join, frames, until, set, isInStep } = await startStage();
    const view = join();
    await until(() => isInStep(view));
    vi.stubGlobal("fetch", () => Promise.reject(new Error("No network.")));
    await set({ source: "p2" }, [picture(2)]);
    await until(() => view.losses.length > 1);
    await set({ blackout: true });
    await frames(DELAY + 1);
    expect([view.dark, view.follower.isFollowing, view.losses[0]]).toEqual([true, false, "No network."]);
  });

  test("can fetch only the files in use, and follows an edit to one", async () => {
    const { join, frames, until, set, isInStep, broadcaster, loader } = await startStage();
    const view = join();
    const keys = [];
    const { receive } = view.follower;
    view.follower.receive = (update) => {
      keys.push(
        ...(update.files?.media ?? []).filter(({ kind }) => kind === "picture").map(({ key }) => key),
      );
      receive.call(view.follower, update);
    };
    loader.library.set("p9", picture(9));
    await set({ source: "p1" }, [picture(1)]);
    await until(() => isInStep(view));
    loader.library.set("p1", { ...picture(2), id: "p1" });
    await frames(DELAY + 1);
    await until(() => isInStep(view));
    expect([...view.loader.library.get("p1").bytes]).toEqual([...picture(2).bytes]);
    expect(view.loader.library.has("p9")).toBe(false);
    await vi.advanceTimersByTimeAsync(4000);
    const offered = await Promise.all(
      [...new Set(keys), "p1", "p9"].map((key) => broadcaster.read(key, 0, 1)),
    );
    expect(offered.map(Boolean)).toEqual([false, true, false, false]);
  });

  test("gets neither a photo's full-size copy, nor its name or digest", async () => {
    const { join, until, set, isInStep } = await startStage();
    const view = join();
    await set({ source: "p1" }, [{ ...withOriginal(picture(1)), digest: "secret" }]);
    await until(() => isInStep(view));
    const { bytes, ...entry } = view.loader.library.get("p1");
    expect([...bytes]).toEqual([...picture(1).bytes]);
    expect(JSON.stringify(entry)).not.toMatch(/waves|secret/);
  });

  test("sets its clock by the quickest round trip, until one of the clocks is changed", () => {
    const clock = new ServerClock();
    clock.add(0, 5020, 40);
    clock.add(200, 5220, 400);
    expect(clock.at(1000)).toBe(6000);
    clock.add(500, 9530, 560);
    expect(clock.at(1000)).toBe(10_000);
  });
});

describe("slices", () => {
  const wall = { ...SETTINGS, columns: 3, rows: 2, overlap: 0.1 };
  const tileAt = (search, values) =>
    tileOf(sliceAt(readViewAddress(search), values), { width: 1920, height: 1080 });

  test("take their place from the address and the grid from the settings", () => {
    expect(tileAt("?slice=2/3", SETTINGS)).toEqual({ of: { width: 5760, height: 1080 }, x: 1920, y: 0 });
    expect(tileAt("?slice=6/6", wall)).toEqual({ of: { width: 5376, height: 2052 }, x: 3456, y: 972 });
    expect(tileAt("?slice=2/2", wall)).toEqual({ of: { width: 3648, height: 1080 }, x: 1728, y: 0 });
  });

  test.each(["4/3", "0/3", "2", "", "1/999", "1.5/3"])("?slice=%s is refused", (typed) => {
    expect(() => readViewAddress(`?slice=${typed}`)).toThrow(`not "${typed}"`);
  });

  test("each have a pin of their own", () => {
    const square = cornersOf(SETTINGS);
    const moved = square.with(1, { x: 0.9, y: 0.1 });
    const values = { ...SETTINGS, pins: readOutputValue("pins", withCorners(SETTINGS, 3, moved).pins) };
    expect([0, 1, 2, 3, 4].map((slice) => cornersOf(values, slice))).toEqual([
      square,
      square,
      square,
      moved,
      square,
    ]);
    expect(() => readOutputValue("pins", ",1 0 0 0 1 1 0 1")).toThrow("fold over");
  });
});
