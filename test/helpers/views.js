import { vi } from "vitest";
import { RPC_FORMAT } from "../../src/formats/views.ts";
import { outputParams } from "../../src/live/output/params.ts";
import { Player } from "../../src/live/player/player.ts";
import { Broadcaster } from "../../src/live/views/broadcaster.ts";
import { Follower } from "../../src/live/views/follower.ts";
import { ViewFiles } from "../../src/live/views/view-files.ts";
import { defaultsOf } from "../../src/sketch/params/param.ts";
import { segmentResponse } from "./clips.js";
import { createLoader } from "./player.js";

const FRAME = 1000 / 60;
/** The frames by which a view trails. */
export const DELAY = 9;

/** Lets views join a studio from `startStudio`, on one clock and with no network between them. */
export function watchStudio(studio) {
  const { player } = studio;
  const { sketches } = player.run;
  let now = 1000;
  vi.spyOn(Date, "now").mockImplementation(() => performance.now());
  vi.stubGlobal("requestAnimationFrame", () => {});
  const [views, settings] = [[], defaultsOf(outputParams)];
  const broadcaster = new Broadcaster(
    player,
    () => settings,
    (id, update) => {
      const bytes = RPC_FORMAT.serialize(update);
      views[id].bytes += bytes.length;
      views[id].follower.receive(RPC_FORMAT.deserialize(bytes));
    },
  );
  player.observer = broadcaster;
  const network = { files: Promise.resolve() };
  vi.stubGlobal("fetch", async (url) => {
    if (url.startsWith("clips/")) return segmentResponse(url);
    const query = new URLSearchParams(url.split("?")[1]);
    await network.files;
    const bytes = await broadcaster.read(query.get("key"), Number(query.get("from")), Infinity);
    return new Response(bytes, { status: bytes ? 200 : 404 });
  });
  /** The studio's hash at each frame. */
  const hashes = [];

  function join() {
    const [id, loader] = [views.length, createLoader(sketches)];
    const view = { bytes: 0, losses: [], loader };
    view.follower = new Follower({
      loader,
      files: new ViewFiles(loader, sketches),
      dueAt: (time) => time - (DELAY - 0.5) * FRAME,
      mount: (composition) => new Player(composition, player.surface, player.screen),
      onLost(error) {
        view.losses.push(error?.message);
        broadcaster.leave(id);
        broadcaster.join(id);
      },
    });
    views.push(view);
    broadcaster.join(id);
    return view;
  }
  /** The studio drops all but one frame in `every`. */
  async function frames(count, every = 1) {
    for (let i = 1; i <= count; i++) {
      now += FRAME;
      if (i % every === 0) await player.frame(now);
      hashes.push(player.onScreen.hash());
      // Lets hashes and files arrive.
      await crypto.subtle.digest("SHA-256", new Uint8Array(1));
      for (const view of views) {
        view.dark = view.follower.frame(now);
        await view.follower.player?.frame(now);
      }
    }
  }
  const until = async (condition) => {
    while (!condition()) await frames(1);
  };
  const isInStep = ({ follower }) =>
    follower.player !== undefined && follower.player.composition.hash() === hashes.at(-1 - DELAY);
  const set = (values, media) => studio.send({ type: "set", values, media });
  return { ...studio, set, join, frames, until, isInStep, broadcaster, network };
}
