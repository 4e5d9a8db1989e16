import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

function notice(name: string): string {
  const read = (file: string): string => readFileSync(`node_modules/${name}/${file}`, "utf8");
  const { version, license, repository } = JSON.parse(read("package.json"));
  return `## ${name} - ${version} (${license})\n\nSource: ${repository.url ?? repository}\n\n${read("LICENSE").trim()}\n`;
}

/** Ships the licenses of packages that only a worker imports, which Vite leaves out of its own list. */
export function workerLicenses(packages: readonly string[]): Plugin {
  return {
    name: "worker-licenses",
    applyToEnvironment: ({ name }) => name === "client",
    generateBundle() {
      const source = ["# Licenses of the picture decoders\n", ...packages.map(notice)].join("\n");
      this.emitFile({ type: "asset", fileName: "LICENSES-decoders.md", source });
    },
  };
}
