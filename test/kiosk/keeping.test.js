import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Checkpoints } from "../../src/kiosk/node/checkpoints.ts";
import { ShowLog } from "../../src/kiosk/node/log.ts";
import { FolderPoller } from "../../src/kiosk/node/folder-poller.ts";
import { temporaryFolder } from "../helpers/command.js";

const checkpoint = (ticks) => ({
  place: { entry: 0, round: 0, ticks },
  identity: "a",
  snapshot: Buffer.of(1, 2, 3),
});

test("a checkpoint cut short anywhere, or left as zeros, gives way to the one before", async () => {
  const [folder, log] = [temporaryFolder(), { fault: vi.fn() }];
  const checkpoints = await Checkpoints.open(folder, log);
  for (const ticks of [1, 2 ** 33]) {
    checkpoints.keep(checkpoint(ticks));
    await checkpoints.flush();
  }
  expect((await Checkpoints.open(folder, log)).latest).toEqual(checkpoint(2 ** 33));
  const path = join(folder, "latest.checkpoint");
  const whole = readFileSync(path);
  const damaged = [
    Buffer.alloc(whole.length),
    ...[...whole.keys()].map((length) => whole.subarray(0, length)),
  ];
  for (const bytes of damaged) {
    writeFileSync(path, bytes);
    expect((await Checkpoints.open(folder, log)).latest).toEqual(checkpoint(1));
  }
  expect(log.fault).toHaveBeenCalledTimes(damaged.length);
});

test("a disk that has gone is a fault, and the checkpoint stays in memory", async () => {
  const folder = temporaryFolder();
  const log = new ShowLog(folder);
  const checkpoints = await Checkpoints.open(folder, log);
  rmSync(folder, { recursive: true });
  checkpoints.keep(checkpoint(1));
  await checkpoints.flush();
  expect(log.faults[0].text).toMatch(/Cannot write a checkpoint/);
  expect(checkpoints.latest).toEqual(checkpoint(1));
});

test("the log keeps its newest 5 MB and 30 faults, a line each", () => {
  const folder = temporaryFolder();
  const log = new ShowLog(folder);
  for (let i = 0; i < 5000; i++) log.fault(`${i}\n\u001b${"€".repeat(900)}`);
  const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
  expect(sizes).toHaveLength(5);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(2 ** 20);
  expect(readFileSync(join(folder, "show.log"), "utf8")).toMatch(/Z FAULT 4999 €+\n$/);
  expect(log.faults).toHaveLength(30);
  expect(new ShowLog(folder).faults).toEqual(log.faults);
});

test("a watched file is offered once it stands still, and a refused one again once it changes", async () => {
  const path = temporaryFolder();
  const folder = new FolderPoller(path, { fault() {} });
  const poll = async () => (await folder.poll(), folder.pictures.map(({ name }) => name));
  await poll();
  for (const name of ["a.jpg", "._a.jpg", "Thumbs.db", "b.jpg.crdownload"])
    writeFileSync(join(path, name), "1");
  mkdirSync(join(path, "folder"));
  symlinkSync(join(path, "a.jpg"), join(path, "link.jpg"));
  expect([await poll(), await poll()]).toEqual([[], ["a.jpg"]]);
  folder.refuse(folder.pictures[0], "Bad.");
  expect([await poll(), folder.pathOf("a.jpg")]).toEqual([[], undefined]);
  writeFileSync(join(path, "a.jpg"), "12");
  expect([await poll(), await poll()]).toEqual([[], ["a.jpg"]]);
});

test("a watched folder that is away is logged once, and read when it is back", async () => {
  const [path, log] = [join(temporaryFolder(), "stick"), { fault: vi.fn() }];
  const folder = new FolderPoller(path, log);
  for (let i = 0; i < 2; i++) await folder.poll();
  mkdirSync(path);
  writeFileSync(join(path, "a.jpg"), "1");
  for (let i = 0; i < 2; i++) await folder.poll();
  expect([log.fault.mock.calls.length, folder.pictures.length]).toEqual([1, 1]);
});
