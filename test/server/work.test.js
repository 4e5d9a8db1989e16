import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createServer } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../src/server/server.ts";
import { prune } from "../../src/server/work/prune.ts";
import { workRoutes } from "../../src/server/work/routes.ts";
import { WorkFolder } from "../../src/server/work/work-folder.ts";
import { temporaryFolder } from "../helpers/command.js";
import { artistFolder } from "../helpers/folder.js";
import { filesIn } from "../helpers/work.js";

async function serveWork(parent = temporaryFolder()) {
  const root = join(parent, "somscape-work");
  const { url, close } = await serve({ root: temporaryFolder(), routes: workRoutes(new WorkFolder(root)) });
  onTestFinished(close);
  const own = { "somscape-work": encodeURIComponent(root) };
  const ask = (method, query, body, headers = own, route = "file") =>
    fetch(`${url}work/${route}?${new URLSearchParams({ time: Date.now(), ...query })}`, {
      method,
      body,
      headers,
    });
  return { parent, root, url, own, ask, text: (path) => readFileSync(join(root, path), "utf8") };
}

test("only a page that names the folder, from the same site, may read or write it", async () => {
  const { root, own, ask } = await serveWork();
  for (const headers of [{}, { "somscape-work": "elsewhere" }, { ...own, origin: "http://127.0.0.1:1" }]) {
    expect((await ask("PUT", { path: "takes/a.take" }, "x", headers)).status).toBeGreaterThan(400);
    expect((await ask("GET", { path: "takes/a.take" }, undefined, headers)).status).toBeGreaterThan(400);
  }
  expect(existsSync(root)).toBe(false);
});

test("no name or link leads out of the folder, or to a finished recording", async () => {
  const { parent, root, own, ask, text } = await serveWork();
  writeFileSync(join(parent, "secret"), "mine");
  for (const folder of ["takes", "recordings"]) mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, "recordings", "a.mp4"), "film");
  symlinkSync(parent, join(root, "media"));
  symlinkSync(join(parent, "secret"), join(root, "takes", "link"));
  const names = [
    "../secret",
    "takes/../../secret",
    "takes/..",
    "takes\\..\\..\\secret",
    join(parent, "secret"),
  ];
  for (const path of [...names, "media/secret", "recordings/a.mp4", ".gitignore", "takes/a\0"])
    for (const method of ["GET", "PUT", "PATCH", "DELETE"])
      expect(
        (await ask(method, { path, at: 0 }, method === "GET" ? undefined : "x")).status,
        method + path,
      ).toBe(500);
  expect((await ask("PATCH", { path: "takes/link", at: 0 }, "x")).status).toBe(500);
  expect(await (await ask("GET", { path: "takes/link" })).text()).toBe("");
  await ask("PATCH", { path: "partial/p", at: 0 }, "new");
  const kept = await ask("POST", { id: "p", stem: "../../a", extension: "/mp4" }, "", own, "recording");
  expect(await kept.json()).toBe(join(root, "recordings", "-a.-mp4"));
  expect([readFileSync(join(parent, "secret"), "utf8"), text("recordings/a.mp4")]).toEqual(["mine", "film"]);
});

test("a write that is cut short or out of date leaves the file as it was", async () => {
  const { root, url, own, ask, text } = await serveWork();
  const path = "settings/output.size.json";
  await ask("PUT", { path }, '"4k"');
  const cut = request(`${url}work/file?path=${path}&time=${Date.now()}`, { method: "PUT", headers: own });
  cut.on("error", () => {}).write('"12');
  await expect.poll(() => filesIn(root, "partial")).toHaveLength(1);
  cut.destroy();
  await expect.poll(() => filesIn(root, "partial")).toEqual([]);
  await ask("PUT", { path, time: Date.now() - 60_000 }, '"720p"');
  expect(text(path)).toBe('"4k"');
});

test("a file that is sent in parts is joined in order, and stays as it was if one is missing", async () => {
  const { root, own, ask, text } = await serveWork();
  const joinParts = (id, parts) => ask("POST", { path: "media/whole", id, parts }, undefined, own, "join");
  for (const [i, part] of [..."abcdefghijkl"].entries()) await ask("PUT", { path: `partial/x-${i}` }, part);
  expect((await joinParts("x", 12)).status).toBe(204);
  expect([text("media/whole"), filesIn(root, "partial")]).toEqual(["abcdefghijkl", []]);
  await ask("PUT", { path: "partial/y-0" }, "z");
  expect(await (await joinParts("y", 2)).text()).toMatch(/Part 2 of "media\/whole" is missing/);
  expect((await joinParts("../media/whole", 1)).status).toBe(500);
  expect(text("media/whole")).toBe("abcdefghijkl");
});

test("recordings of one name that are kept at once all get files of their own", async () => {
  const { own, ask } = await serveWork();
  const keep = async (id) => {
    await ask("PATCH", { path: `partial/${id}`, at: 0 }, id);
    return readFileSync(
      await (await ask("POST", { id, stem: "weave-1", extension: "mp4" }, "", own, "recording")).json(),
      "utf8",
    );
  };
  expect(await Promise.all(["a", "b", "c"].map(keep))).toEqual(["a", "b", "c"]);
});

test("git and npm leave the folder out", async () => {
  const { root } = artistFolder({ "package.json": '{"name":"mine","version":"1.0.0"}', ".npmignore": "" });
  await (await serveWork(root)).ask("PUT", { path: "media/photo" }, "x");
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: root, encoding: "utf8", stdio: "pipe" });
  run("git", "init");
  const listed =
    run("git", "status", "--short", "-uall") + run("npm", "pack", "--dry-run", "--json", "--offline");
  expect(listed).toContain("package.json");
  expect(listed).not.toContain("somscape-work");
});

test("the development server keeps the work too", async () => {
  const root = temporaryFolder();
  vi.stubEnv("SOMSCAPE_WORK", root);
  onTestFinished(() => vi.unstubAllEnvs());
  const vite = await createServer({
    mode: "development",
    logLevel: "silent",
    optimizeDeps: { noDiscovery: true },
    cacheDir: temporaryFolder(),
    server: { host: "127.0.0.1", port: 0, watch: null, ws: false },
  });
  onTestFinished(() => vite.close());
  const [url] = (await vite.listen()).resolvedUrls.local;
  const { work } = await (await fetch(`${url}catalog.json`)).json();
  const headers = { "somscape-work": encodeURIComponent(work) };
  await fetch(`${url}work/file?path=takes/a.take&at=0`, { method: "PATCH", headers, body: "x" });
  expect(filesIn(root, "takes")).toEqual(["a.take"]);
});

test("pruning removes only old autosaves beyond the newest twenty, and old media that none uses", async () => {
  const { root, save, path } = artistFolder();
  const old = (name, text = "") => (save(name, text), utimesSync(path(name), 1000, 1000));
  for (let time = 0; time < 23; time++) {
    const label = { time, query: "", playing: true, media: [`media/${time}`], waiting: time === 0 };
    (time === 1 ? save : old)(`autosave/${time}.json`, JSON.stringify(label));
    for (const name of [`autosave/${time}.scene`, `media/${time}`]) old(name);
  }
  for (const name of ["takes/a.take", "recordings/a.mp4", "partial/old"]) old(name);
  for (const name of ["media/recent", "partial/recent"]) save(name, "");
  const list = () =>
    filesIn(root, ".").flatMap((folder) => filesIn(root, folder).map((name) => `${folder}/${name}`));
  const before = list();
  await prune(new WorkFolder(root));
  expect(before.filter((name) => !list().includes(name))).toEqual([
    "autosave/2.json",
    "autosave/2.scene",
    "media/2",
    "partial/old",
  ]);
});
