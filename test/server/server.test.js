import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { BROWSER, needProgram } from "../../src/server/programs.ts";
import { serve } from "../../src/server/server.ts";

const root = mkdtempSync(join(tmpdir(), "somscape-test-"));
let served;
beforeAll(async () => {
  writeFileSync(join(root, "index.html"), "the studio");
  const routes = { "GET /broken": () => Promise.reject(new Error("out of paint")) };
  served = await serve({ root, routes });
});
afterAll(() => served.close().then(() => rmSync(root, { recursive: true })));
afterEach(() => vi.unstubAllEnvs());

const status = (headers) =>
  new Promise((resolve) =>
    request(served.url, { headers }, (reply) => resolve(reply.resume().statusCode)).end(),
  );

test("the server gives its pages on loopback", async () => {
  expect(served.server.address().address).toBe("127.0.0.1");
  expect(await (await fetch(served.url)).text()).toBe("the studio");
});

test("the server refuses a foreign Host or Origin", async () => {
  expect(await status({ host: "example.test" })).toBe(403);
  expect(await status({ origin: "http://example.test" })).toBe(403);
  expect(await status({ origin: new URL(served.url).origin })).toBe(200);
});

test("a route's error reaches the page", async () => {
  const reply = await fetch(`${served.url}broken`);
  expect([reply.status, await reply.text()]).toEqual([500, "out of paint"]);
});

test("a port in use is named", async () => {
  const { port } = served.server.address();
  await expect(serve({ root, port })).rejects.toThrow(`Port ${port} is in use`);
});

test("a missing browser is reported with how to get one", () => {
  vi.stubEnv("SOMSCAPE_BROWSER", "");
  expect(() => needProgram({ ...BROWSER, candidates: [] }, "Drawing")).toThrow(
    /Install it .*chrom.*SOMSCAPE_BROWSER/is,
  );
  vi.stubEnv("SOMSCAPE_BROWSER", join(root, "nothing"));
  expect(() => needProgram(BROWSER, "Drawing")).toThrow("is not a program");
});
