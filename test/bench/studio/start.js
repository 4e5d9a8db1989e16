/** From a warm cache to the first frame. */
export async function start({ url, newPage, time }) {
  const page = await newPage();
  await page.addInitScript(() => {
    // The page is held at its first frame, so that no later one is counted.
    window.firstFrame = new Promise((resolve) => {
      new MutationObserver(() => {
        if (!document.querySelector(".meter time[datetime]")) return;
        window.requestAnimationFrame = () => 0;
        resolve(performance.now());
      }).observe(document, { subtree: true, childList: true });
    });
  });
  const visit = async (query) => {
    await page.goto(url + query);
    return page.evaluate(() => window.firstFrame);
  };
  await visit("?seed=99");
  await time("The first frame of `weave`", (seed) => visit(`?seed=${seed}`), { tries: 7 });
  await time("The same with a side of 256", (seed) => visit(`?seed=${seed}&side=256`));
  await page.close();
}
