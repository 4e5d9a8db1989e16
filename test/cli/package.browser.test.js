import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dependencies } from "../../package.json";
import { PACKAGE_ROOT } from "../../src/server/server.ts";

test("`dependencies` holds just what the built command and library import; the pages bundle the rest", () => {
  const dist = join(PACKAGE_ROOT, "dist");
  const files = [
    "cli.js",
    "index.js",
    "som.js",
    "gpu.js",
    ...readdirSync(join(dist, "chunks")).map((name) => `chunks/${name}`),
  ];
  const imports = files.flatMap((file) => [
    ...readFileSync(join(dist, file), "utf8").matchAll(
      /(?:^import (?:.* from )?|\bimport\()"((?:@[\w.-]+\/)?\w[\w.:-]*)/gm,
    ),
  ]);
  const packages = new Set(imports.map(([, name]) => name).filter((name) => !isBuiltin(name)));
  expect([...packages].sort()).toEqual(Object.keys(dependencies).sort());
});
