import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "@msgpack/msgpack";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { join as joinParts } from "../../../src/export/node/join.ts";
import { readJobFile } from "../../../src/export/node/farm/job-file.ts";
import { readPartFile } from "../../../src/export/node/part-file.ts";
import { readMappings } from "../../../src/formats/mappings.ts";
import { temporaryFolder } from "../../helpers/command.js";
import { blows, check, damaged, expectResultOrCause, scratched, scratches } from "./damage.js";

const sample = (ending) => readFileSync(`test/fixtures/version-1/small.${ending}`);
const spoiled = (bytes, read, write) =>
  fc.oneof(
    blows.map((some) => write(damaged(read(bytes), some))),
    scratches.map((some) => scratched(bytes, some)),
  );
const toJson = (data) => Buffer.from(JSON.stringify(data));

test("damaged MIDI mappings are read, or are refused by name", async () => {
  await check(
    fc.asyncProperty(spoiled(sample("mappings"), JSON.parse, toJson), async (bytes) => {
      await expectResultOrCause(() => readMappings(bytes, "knobs.json"), "knobs.json");
    }),
  );
});

test("a damaged job is read, or is refused by name", async () => {
  const path = join(temporaryFolder(), "3.job");
  await check(
    fc.asyncProperty(spoiled(sample("job"), decode, encode), async (bytes) => {
      writeFileSync(path, bytes);
      await expectResultOrCause(() => readJobFile(path), "3.job");
    }),
  );
});

test("a damaged part is joined whole, or is refused and leaves the older film as it was", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const folder = temporaryFolder();
  const [part, output] = ["part.mp4", "film.mp4"].map((name) => join(folder, name));
  const whole = sample("mp4");
  const [tag] = /\{"somscape".*?\}/.exec(whole.toString("latin1"));
  // The tag keeps its length, and so the boxes around it keep theirs.
  const retagged = (some) => {
    const text = JSON.stringify(damaged({ ...JSON.parse(tag), work: "" }, some));
    return Buffer.from(whole).fill(
      text.padEnd(tag.length),
      whole.indexOf(tag),
      whole.indexOf(tag) + tag.length,
    );
  };
  const parts = fc.oneof(
    blows.map(retagged),
    scratches.map((some) => scratched(whole, some)),
  );
  await check(
    fc.asyncProperty(parts, async (bytes) => {
      writeFileSync(part, bytes);
      writeFileSync(output, "older");
      const joining = async () => (await joinParts([part], { output, partial: true }), true);
      const joined = await expectResultOrCause(joining, /part\.mp4|These parts|ffmpeg/);
      const { from = 0, to = 3 } = joined ? await readPartFile(output) : {};
      expect([to - from, readFileSync(output, "utf8") === "older"]).toEqual([3, !joined]);
      expect(readdirSync(folder)).toEqual(["film.mp4", "part.mp4"]);
    }),
    60,
  );
});
