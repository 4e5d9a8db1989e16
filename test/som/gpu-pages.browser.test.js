import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { WEBGPU } from "../../src/server/browser.ts";
import { somscape } from "../helpers/command.js";
import {
  expectSoon,
  giveFile,
  LAPTOP,
  openFolders,
  playsOn,
  queryOf,
  rowOf,
  saveScene,
  tickOf,
} from "../helpers/controls.js";
import { SMALL, workshop } from "../helpers/render.js";
import { useStudio } from "../helpers/studio.js";
import { decodeFrames } from "../helpers/video.js";
import { autosavesIn } from "../helpers/work.js";

const FINE = "?piece=weave&fine=true&backend=gpu";

describe("the studio with no WebGPU", () => {
  // A machine with a graphics card may have it.
  const init = () => Object.defineProperty(navigator, "gpu", { value: undefined });
  const studio = useStudio();

  test("says so, and runs a fine form on the CPU at a size that fits", async () => {
    const { page, errors } = await studio.open("?preset=liquid", {
      viewport: { width: 320, height: 200 },
      init,
    });
    await page
      .getByText("This browser has no WebGPU. Weave runs on the CPU instead, with fewer nodes.")
      .waitFor();
    await playsOn(page, 2);
    expect(await page.locator("[aria-label=Presets] [aria-pressed=true]").textContent()).toBe("Liquid");
    expect((await saveScene(page)).scene.values).toMatchObject({ backend: "cpu", fine: true, fineness: 160 });
    expect(errors).toEqual([]);
  });
});

describe("the studio with WebGPU", () => {
  const studio = useStudio({
    args: [...WEBGPU.software, "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"],
  });

  test("loads TypeGPU only when a control moves a piece to the GPU, and a scene keeps the choice and the weights", async () => {
    const { page, errors } = await studio.open("?side=16&frame.texture=0", LAPTOP);
    const gpuScripts = () =>
      page.evaluate(async () => {
        const urls = performance.getEntriesByType("resource").map(({ name }) => name);
        const scripts = urls
          .filter((url) => url.endsWith(".js"))
          .map(async (url) => (await fetch(url)).text());
        return (await Promise.all(scripts)).filter(
          (code) => code.includes("createComputePipeline") && code.includes("tgpu"),
        ).length;
      });
    await playsOn(page);
    expect(await gpuScripts()).toBe(0);
    await openFolders(page, "Piece");
    await rowOf(page, "backend").locator("select").selectOption({ index: 1 });
    await expectSoon(() => queryOf(page)).toMatchObject({ backend: "gpu" });
    await playsOn(page);
    expect(await gpuScripts()).toBeGreaterThan(0);
    await page.locator("body").evaluate(() => document.activeElement.blur());
    await page.keyboard.press("Space");
    const saved = await saveScene(page);
    expect(saved.scene.values.backend).toBe("gpu");

    const other = await studio.open("?side=16&frame.texture=0", LAPTOP);
    await playsOn(other.page);
    await other.page.keyboard.press("Space");
    await giveFile(other.page, "gpu.scene", saved.bytes);
    await expectSoon(() => queryOf(other.page)).toMatchObject({ backend: "gpu" });
    expect((await saveScene(other.page)).snapshot).toEqual(saved.snapshot);
    expect([...errors, ...other.errors]).toEqual([]);
  });

  test("says why a piece with a hex lattice runs on the CPU", async () => {
    const { page } = await studio.open("?piece=glass&side=12&backend=gpu");
    await page.getByText('does not support a "hex" lattice. Glass runs on the CPU instead.').waitFor();
    await playsOn(page, 2);
    expect(await queryOf(page)).not.toHaveProperty("backend");
  });

  test("maps a camera's full frame", async () => {
    const init = () => {
      if (!window.GPUQueue) return;
      const { copyExternalImageToTexture } = GPUQueue.prototype;
      GPUQueue.prototype.copyExternalImageToTexture = function (from, ...rest) {
        window.mapped = `${from.source.width}×${from.source.height}`;
        return copyExternalImageToTexture.call(this, from, ...rest);
      };
    };
    const query = "?piece=tidy&fine=true&backend=gpu&fineness=32&source=live";
    const { page, errors } = await studio.open(query, { viewport: { width: 200, height: 120 }, init });
    await page.waitForFunction(() => window.mapped === "1920×1080", null, { timeout: 120_000 });
    expect(errors).toEqual([]);
  });

  test("keeps the map of a playing piece, and a later change, through a crash", async () => {
    const { page, context, work } = await studio.open("?side=16&frame.texture=0&backend=gpu", {
      viewport: { width: 200, height: 120 },
    });
    await expect.poll(() => autosavesIn(work)[0]?.snapshot, { timeout: 120_000 }).toBeDefined();
    await page.keyboard.press("m");
    await expectSoon(() => autosavesIn(work)[0].query).toContain("frame.fit=fill");
    const { tick } = autosavesIn(work)[0].scene;
    const devtools = await context.newCDPSession(page);
    await Promise.all([page.waitForEvent("crash"), void devtools.send("Page.crash").catch(() => {})]);

    const again = await context.newPage();
    await again.goto(studio.url);
    const { scene } = await saveScene(again);
    expect(tick).toBeGreaterThan(0);
    expect(scene.tick).toBeGreaterThanOrEqual(tick);
    expect(scene.values).toMatchObject({ backend: "gpu", "frame.fit": "fill" });
    expect(await again.locator(".problem").allTextContents()).toEqual([]);
  });

  test("plays on when the device is lost", async () => {
    const init = () => {
      if (!window.GPUAdapter) return;
      const { requestDevice } = GPUAdapter.prototype;
      window.devices = [];
      GPUAdapter.prototype.requestDevice = async function (options) {
        window.devices.push(await requestDevice.call(this, options));
        return window.devices.at(-1);
      };
    };
    const { page, errors } = await studio.open(`${FINE}&fineness=32`, {
      viewport: { width: 200, height: 120 },
      init,
    });
    await playsOn(page);
    const before = await tickOf(page);
    await page.evaluate(() => window.devices[0].destroy());
    await page.waitForFunction(() => window.devices.length === 2);
    await playsOn(page, 20);
    expect(await tickOf(page)).toBeGreaterThan(before);
    expect(await queryOf(page)).toMatchObject({ backend: "gpu" });
    expect(errors).toEqual([]);
  });
});

describe("render --backend gpu", () => {
  test("gives the same frames whole and in jobs, and refuses bare ranges", async () => {
    const { cwd, path, render, start } = workshop();
    const film =
      "weave --set fine=true --set fineness=32 --backend gpu --size 96x64 --fps 20 --seconds 0.2 --codec prores";
    await render(`${film} -o whole.mov`);
    await render(`${film} -o film.mov --split 2`);
    expect(await somscape(["part", "film.mov.jobs/1.job"], { cwd })).toMatchObject({ code: 0 });
    const whole = decodeFrames(path("whole.mov"));
    expect(whole[3]).not.toEqual(whole[2]);
    expect(decodeFrames(path("film.mov.jobs/1.part"))).toEqual(whole.slice(2));
    expect(await start(`${film} -o end.mov --frames 2:4`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Use --split"),
    });
  });

  test("runs a piece that was not written for the GPU", async () => {
    const { path, render } = workshop();
    await render(`${SMALL} --backend gpu --at 0.2 -o weave.png`);
    expect(existsSync(path("weave.png"))).toBe(true);
  });

  test("fails with the reason, and writes nothing, where the GPU cannot run the piece", async () => {
    const { path, start } = workshop();
    const { code, stderr } = await start("glass --backend gpu --size 96x64 -o glass.png");
    expect(stderr).toContain('The GPU back end does not support a "hex" lattice. Set the back end to cpu');
    expect([code, existsSync(path("glass.png"))]).toEqual([1, false]);
  });
});
