/** Ways to break a running show, with what its log must then say. Two in a row that say the same are logged once. */
export const FAULTS = {
  "a crashed page": {
    says: /The page crashed/,
    inject: (show) => void show.call("Page.crash").catch(() => {}),
  },
  "a hung page": {
    says: /The page hung/,
    inject: (show) =>
      show.evaluate(() => {
        setTimeout(() => {
          for (;;);
        }, 100);
      }),
  },
  "a killed browser": {
    says: /The browser ended/,
    inject: async (show) => process.kill((await show.status()).pid, "SIGKILL"),
  },
  "a frozen browser": {
    says: /The browser hung/,
    inject: async (show) => process.kill(-(await show.status()).pid, "SIGSTOP"),
  },
  "a lost WebGL context": {
    says: /WebGL context was lost/,
    playsOn: true,
    inject: (show) =>
      show.evaluate(() => {
        const { prototype } = WebGL2RenderingContext;
        const { isContextLost } = prototype;
        prototype.isContextLost = function () {
          prototype.isContextLost = isContextLost;
          this.getExtension("WEBGL_lose_context").loseContext();
          return this.isContextLost();
        };
      }),
  },
  "a throwing sketch": {
    says: /weave: <b>Oops/,
    inject: (show) =>
      show.evaluate(() => {
        const { sketch } = somscape.player.run;
        const { draw } = sketch;
        sketch.draw = () => {
          sketch.draw = draw;
          throw new Error("<b>Oops</b>");
        };
      }),
  },
  "a crashed graphics process": {
    says: /WebGL context was lost/,
    playsOn: true,
    inject: (show) => show.call("Browser.crashGpuProcess", {}, "browser"),
  },
  "a collapsed map": {
    says: /The map has collapsed/,
    inject: (show) =>
      show.evaluate(() => {
        const { som } = somscape.player.run.moment().state;
        som.setWeights(som.weights().fill(0.5));
        som.train = som.step = () => 0;
      }),
  },
};

/** A playlist with an entry for each fault, since one that fails often is started afresh or skipped. */
export const FAULTS_PLAYLIST = {
  version: 1,
  duration: "1h",
  transition: "cut",
  play: Object.keys(FAULTS).map(() => ({
    piece: "weave",
    // Only training moves this preset's weights, so a map that is made to collapse stays collapsed.
    preset: "tapestry",
    set: { side: 16, "frame.texture": 0, "heat.cooling": 1, "heat.peak": 0 },
  })),
};

/** Ends the present entry's turn, and waits for the next to be playing. */
export async function skipAhead(show) {
  const { now } = await show.playing();
  await show.evaluate(() => (somscape.count.ticks += 3600 * 60));
  return show.until((status) => status.now && status.now.entry !== now.entry && status.now.seconds > 0);
}

/** Waits for a checkpoint of the present entry, and gives the piece's tick in it. */
export async function checkpointed(show) {
  let ticks;
  await show.until(async () => {
    ticks = await show.evaluate(
      () => somscape.checkpoint?.place.entry === somscape.place.entry && somscape.checkpoint.place.ticks,
    );
    return ticks > 0;
  });
  return ticks;
}

/** Breaks the show, waits until it is drawing again, and gives what it logged meanwhile. */
export async function breakShow(show, { inject, says }) {
  const from = show.log.length;
  await inject(show);
  await show.until(() => says.test(show.log.slice(from)));
  await show.playing();
  return show.log.slice(from);
}
