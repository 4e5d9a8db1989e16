import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { fitScene } from "../../src/composition/fit.ts";
import { resumeScene } from "../../src/formats/scene/resume.ts";
import { readSceneFile } from "../../src/formats/scene/scene-file.ts";
import { library } from "../helpers/library.js";

const [examples, docs] = ["media/examples/", "docs/"].map(
  (path) => new URL(`../../${path}`, import.meta.url),
);
const manual = readdirSync(docs).map((page) => readFileSync(new URL(page, docs), "utf8"));

test.each(readdirSync(examples).filter((name) => name.endsWith(".scene")))(
  "%s opens with nothing dropped, plays, and is named in the manual",
  (name) => {
    const saved = readSceneFile(new Uint8Array(readFileSync(new URL(name, examples))), name);
    const warnings = [];
    const warn = (text) => warnings.push(text);
    const scene = fitScene(sketches, saved.scene, warn);
    const files = new Map([...library, ...saved.media.map((file) => [file.id, file])]);
    const composition = resumeScene({ ...saved, scene }, sketches, files, { warn });
    composition.step();
    expect(warnings).toEqual([]);
    expect(composition.run.values).toMatchObject(saved.scene.values);
    expect(manual.join()).toContain(`media/examples/${name}`);
  },
);
