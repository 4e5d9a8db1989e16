import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import WebSocket from "ws";
import { ffmpeg } from "../helpers/clips.js";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { giveFile, LAPTOP, PHOTO, rowOf, showsFile } from "../helpers/controls.js";
import { openOutput, openPerform, press } from "../helpers/perform.js";
import { RunningShow } from "../helpers/show.js";
import { useStudio } from "../helpers/studio.js";

// A page from this name is not a secure context, just as one from another machine is not.
const studio = useStudio({ args: ["--host-resolver-rules=MAP venue.test 127.0.0.1"] });
const SMALL = { width: 80, height: 40 };
const [RED, GREEN, BLUE, WHITE, BLACK] = ["#ff0000", "#00ff00", "#0000ff", "#ffffff", "#000000"];

/** Three bands across the top half of a white ground. Its state depends on every sample of its source. */
const BANDS = `import { defineSketch } from "somscape";
export default defineSketch({
  title: "Bands",
  params: {},
  setup: () => ({ sum: 0 }),
  step(state, { source, random }) {
    for (const value of source.samples(random, 2, { position: 1, color: 1 })) state.sum += value;
  },
  draw(p, state, { paint, view }) {
    paint.background("${WHITE}");
    p.noStroke();
    ["${RED}", "${GREEN}", "${BLUE}"].forEach((color, i) => {
      p.fill(color);
      p.rect((i * view.width) / 3, 0, view.width / 3, view.height / 2);
    });
  },
});`;

function makeFolder() {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "sketches"));
  writeFileSync(join(folder, "sketches/bands.js"), BANDS);
  writeFileSync(join(folder, "sketches/foot.js"), BANDS.replace("/ 3, 0,", "/ 3, 0.9 * view.height,"));
  writeFileSync(join(folder, "sketches/unseen.js"), BANDS.replace("Bands", "Unseen"));
  return folder;
}

async function startStudio(folder, port, views) {
  const args = ["studio", folder, "--no-open", "--port", port, "--views", views];
  const running = somscape(args, { env: { SOMSCAPE_WORK: join(folder, "work") } });
  let printed = "";
  await new Promise((resolve) =>
    running.child.stdout.on("data", (text) => (printed += text).includes("view.html") && resolve()),
  );
  const [url, remote] = printed.match(/http:\S+/g).map((text) => new URL(text));
  return { url, remote, stop: () => (running.child.kill(), running) };
}

/** The colors at some places, which are shares of the width and height. */
function colorsIn(png, ...places) {
  const { data, width, height, channels } = decode(png);
  return places.map(([x, y = 0.25]) => {
    const at = channels * (Math.floor(y * height) * width + Math.floor(x * width));
    const pixel = Buffer.from(data.subarray(at, at + channels));
    return pixel[3] === 0 ? "clear" : `#${pixel.toString("hex", 0, 3)}`;
  });
}

const soon = (read) => expect.poll(read, { timeout: 120_000, interval: 200 });
const expectColors = (page, ...places) =>
  soon(async () => colorsIn(await page.screenshot({ omitBackground: true }), ...places));
/** The share of full light that a projector of gamma 2.2 makes of a gray. */
const lightOf = (gray) => (parseInt(gray.slice(1, 3), 16) / 255) ** 2.2;

/** Waits until one more of a view's hashes has matched the player's. */
async function staysInStep(view) {
  const checked = () => view.evaluate(() => window.somscape?.checked ?? 0);
  await soon(checked).toBeGreaterThan(await checked());
}

test("views follow a studio: whole, transparent and in slices, through a restart and into the output window", async () => {
  const folder = makeFolder();
  let server = await startStudio(folder, "0", "127.0.0.1:0");
  const { url, remote } = server;
  const work = join(folder, "work");
  const { page, context } = await studio.open(`${url}?piece=bands&layer.2.piece=foot&layer.2.blend=normal`, {
    ...LAPTOP,
    work,
    output: { size: "160x90" },
  });
  context.setDefaultTimeout(120_000);
  const open = async (query) => {
    const view = await context.newPage();
    await view.setViewportSize(SMALL);
    await view.goto(remote.href.replace("127.0.0.1", "venue.test") + query);
    return view;
  };
  const clear = await open("?transparent");
  const BANDS_AND_GROUND = [[0.1], [0.5], [0.9], [0.5, 0.75]];
  await expectColors(clear, ...BANDS_AND_GROUND).toEqual([RED, GREEN, BLUE, "clear"]);
  await expectColors(clear, [0.5, 0.96]).toEqual([GREEN]);
  expect(await clear.evaluate(() => isSecureContext)).toBe(false);

  // A picture that is dropped on the studio reaches it.
  await giveFile(page, "photo.jpg", PHOTO);
  await showsFile(page, "photo.jpg");
  const sourceIn = (query) => new URLSearchParams(query).get("source");
  await soon(async () => sourceIn(await page.evaluate(() => location.search))).toBeTruthy();
  const files = () => clear.evaluate(() => [...window.somscape.player.run.library.keys()]);
  await soon(files).toContain(sourceIn(await page.evaluate(() => location.search)));
  await staysInStep(clear);

  const slice = await open("?slice=2/3");
  await expectColors(slice, [0.02], [0.98], [0.02, 0.75]).toEqual([GREEN, GREEN, WHITE]);
  await page.keyboard.press("x");
  await expectColors(slice, [0.5], [0.5, 0.75]).toEqual([BLACK, BLACK]);
  await expectColors(clear, [0.5]).toEqual(["clear"]);
  await page.keyboard.press("x");
  await expectColors(clear, [0.5]).toEqual([GREEN]);
  await clear.close();

  // The blend and the pin are set from the panel.
  await openPerform(page, "Views");
  for (const [key, value] of Object.entries({ columns: "3", overlap: "0.25" })) {
    await rowOf(page, key).locator("input").fill(value);
    await page.keyboard.press("Enter");
  }
  await expectColors(slice, [0.02, 0.75]).not.toEqual([WHITE]);
  const ramps = [2.5, 10.5, 17.5].flatMap((x) => [
    [x / 80, 0.75],
    [(60 + x) / 80, 0.75],
  ]);
  const light = colorsIn(await slice.screenshot(), ...ramps).map(lightOf);
  for (const i of [0, 2, 4]) expect(light[i] + light[i + 1]).toBeCloseTo(1, 1);
  await press(page, "Slice 2");
  const corner = page.getByRole("button", { name: "Top left corner" }).last();
  await corner.dispatchEvent("keydown", { key: "ArrowDown", shiftKey: true });
  await expectColors(slice, [0.4, 0.01], [0.5]).toEqual([BLACK, GREEN]);

  await server.stop();
  server = await startStudio(folder, url.port, remote.host);
  expect(server.remote.href).toBe(remote.href);
  await staysInStep(slice);

  writeFileSync(join(folder, "sketches/bands.js"), BANDS.replace(GREEN, "#00ffff"));
  await expectColors(slice, [0.5]).toEqual(["#00ffff"]);

  // The output window takes the view over, and plays on for it while it is hidden.
  const output = await openOutput(page);
  await page.close();
  await output.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const tick = () => slice.evaluate(() => window.somscape.player.composition.tick);
  await soon(tick).toBeGreaterThan((await tick()) + 90);

  // The other machine's address gives nothing but the view, and outlasts a bad request.
  await fetch(remote, { headers: { range: "bytes=5-2" } }).catch(() => {});
  const status = async (path) => (await fetch(new URL(path, remote))).status;
  const { pieces } = await (await fetch(`${url}catalog.json`)).json();
  const sketchPaths = pieces.map(({ version }) => `view/sketch.js?key=${version.hash}`);
  const others = [
    "index.html",
    "catalog.json",
    "work/list?path=media",
    pieces[0].version.url,
    "view/file?key=photo.jpg",
  ];
  expect(await Promise.all([...sketchPaths, ...others].map(status))).toEqual([
    200, 200, 404, 404, 404, 404, 404, 404,
  ]);
  expect(await Promise.all(["/view.html", "/0123456789abcdef01234567/view.html"].map(status))).toEqual([
    403, 403,
  ]);
  for (const path of ["view/play", "/view/watch"]) {
    const [error] = await once(new WebSocket(new URL(path, remote).href.replace("http", "ws")), "error");
    expect(error.message).toContain("403");
  }
});

test("a view on another machine fetches a clip's frames as it goes", async () => {
  const folder = makeFolder();
  ffmpeg(folder, "-f lavfi -i testsrc=s=64x48:r=24:d=2 -pix_fmt yuv420p film.mp4");
  const { url, remote } = await startStudio(folder, "0", "127.0.0.1:0");
  const { page } = await studio.open(`${url}?piece=bands`, LAPTOP);
  const { page: view, errors } = await studio.open(remote.href.replace("127.0.0.1", "venue.test"), {
    viewport: SMALL,
  });
  const statuses = [];
  view.on("response", (response) => response.url().includes("/clips/") && statuses.push(response.status()));
  await giveFile(page, "film.mp4", readFileSync(join(folder, "film.mp4")));
  const source = () => view.evaluate(() => window.somscape?.player?.run.values.source ?? "");
  await soon(source).toMatch(/^clip-/);
  await staysInStep(view);
  expect([new Set(statuses), errors]).toEqual([new Set([200]), []]);
});

test("a view follows a show, with the playlist's wall and its blackout", async ({ onTestFinished }) => {
  const cwd = makeFolder();
  writeFileSync(join(cwd, "wall.yaml"), "version: 1\nscreen:\n  columns: 3\n  rows: 2\nplay:\n  - bands\n");
  const show = await RunningShow.start(["wall.yaml", "--patience", "120"], { cwd, size: "80,40" });
  onTestFinished(() => show.stop());
  const { page } = await studio.open(`${show.url}view.html?slice=3/6`, { viewport: SMALL });
  await expectColors(page, [0.1, 0.1], [0.9, 0.9]).toEqual([BLUE, BLUE]);
  await show.evaluate(() => window.somscape.setBlackout(true));
  await expectColors(page, [0.5]).toEqual([BLACK]);
});

test("render cuts a master that is wider than a frame may be into blended slices", async () => {
  const cwd = makeFolder();
  const flags = ["--size", "4800x16", "--overlap", "0.2", "--seconds", "0.04"];
  expect(
    await somscape(["render", "bands", "--slices", "2", ...flags, "-o", "%d.png"], { cwd }),
  ).toMatchObject({ code: 0 });
  const [left, right] = ["0-1.png", "0-2.png"].map((name) => readFileSync(join(cwd, name)));
  // The master is 8,640 wide, and its bands change at 2,880 and 5,760.
  const at = (...pixels) => pixels.map((x) => [x / 4800]);
  expect(colorsIn(left, ...at(0, 2878, 2882, 3830))).toEqual([RED, RED, GREEN, GREEN]);
  expect(colorsIn(right, ...at(970, 1918, 1922, 4799))).toEqual([GREEN, GREEN, BLUE, BLUE]);
  for (const x of [5, 100, 480, 900]) {
    const grays = [...colorsIn(left, [(3840 + x) / 4800, 0.75]), ...colorsIn(right, [x / 4800, 0.75])];
    expect(Math.abs(lightOf(grays[0]) + lightOf(grays[1]) - 1)).toBeLessThan(0.02);
  }
});

test.each([
  [["studio", "--no-open", "--port", "0", "--views", "everyone"], 'not "everyone"'],
  [["render", "weave", "--slices", "3", "--slice", "4", "-o", "wall.mp4"], "There is no slice 4"],
  [["render", "weave", "--overlap", "0.1", "-o", "wall.mp4"], "need --slices"],
])("%j is refused", async (args, cause) => {
  expect(await somscape(args, { cwd: temporaryFolder() })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
});
