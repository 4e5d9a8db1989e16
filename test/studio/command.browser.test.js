import { once } from "node:events";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { somscape } from "../helpers/command.js";

async function startServing(args) {
  const [line] = await once(somscape(args).child.stdout, "data");
  return new URL(/http:\S+/.exec(line)[0]);
}

test("with no command it serves the studio on loopback, and a second one is told that the port is taken", async () => {
  const url = await startServing(["--port", "0", "--no-open"]);
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toContain("<title>somscape</title>");
  expect(await somscape(["studio", "--port", url.port, "--no-open"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${url.port} is in use`),
  });
});

test("two studios with no port named each find one", async () => {
  const first = await startServing(["studio", "--no-open"]);
  expect(Number((await startServing(["studio", "--no-open"])).port)).toBeGreaterThan(Number(first.port));
});

test.each([
  [["--port", "80a"], "'80a'"],
  [["--osc-host", "127.0.0.1"], "--osc-host needs --osc"],
  [["rendr"], '"rendr"'],
])("%j is refused by name", async (args, named) => {
  expect(await somscape([...args, "--no-open"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(named),
  });
});

test("list gives every piece with its parameters, as JSON and as text", async () => {
  const pieces = JSON.parse((await somscape(["list", "--json"])).stdout);
  expect(pieces.map(({ id }) => id)).toEqual([...sketches.keys()]);
  const { fold } = sketches.get("weave").params;
  expect(pieces[0].params).toMatchObject({
    fold: { default: fold.default, scale: "log" },
    "fractal.power": { default: 5 },
  });
  const { stdout } = await somscape(["list"]);
  for (const id of sketches.keys()) expect(stdout).toContain(`${id}: `);
  expect(stdout).toContain(`fold=${fold.default}`);
});

test("list gives one piece by its id", async () => {
  expect(JSON.parse((await somscape(["list", "thread", "--json"])).stdout)).toMatchObject([{ id: "thread" }]);
  expect((await somscape(["list", "thred"])).stderr).toContain("Choose from weave");
});
