const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

/** Waits until what was asked for is on the screen. */
export const drawn = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  });

/** Opens studios, and times what is done in them. */
export async function createRig(browser, url) {
  const system = await browser.newBrowserCDPSession();
  /** Milliseconds so far. A busy machine stretches processor time less than it does the clock. */
  async function read() {
    const sums = { renderer: 0, GPU: 0 };
    for (const { type, cpuTime } of (await system.send("SystemInfo.getProcessInfo")).processInfo) {
      if (type in sums) sums[type] += 1000 * cpuTime;
    }
    return [performance.now(), sums.renderer, sums.GPU];
  }

  async function newPage() {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(600_000);
    return page;
  }

  return {
    url,
    newPage,

    /** A studio that is paused, so that only what is done to it counts. */
    async paused(query, ticks = 0) {
      const page = await newPage();
      await page.goto(url + query);
      await page.waitForFunction(
        (least) => parseFloat(document.querySelector(".meter time")?.dateTime) >= least,
        ticks / 60,
      );
      await page.keyboard.press("Space");
      await page.getByRole("button", { name: "Play", exact: true }).waitFor({ state: "attached" });
      await drawn(page);
      return page;
    },

    /** Prints the medians of some tries. `act` may give the clock's time itself, and `prepare` is not counted. */
    async time(name, act, { tries = 3, prepare } = {}) {
      const rows = [];
      for (let turn = 0; turn < tries; turn++) {
        await prepare?.(turn);
        const before = await read();
        const clock = await act(turn);
        const [passed, ...used] = (await read()).map((value, i) => value - before[i]);
        rows.push([clock ?? passed, ...used]);
      }
      console.log(`| ${name} | ${rows[0].map((_, i) => median(rows.map((row) => row[i]))).join(" | ")} |`);
    },
  };
}
