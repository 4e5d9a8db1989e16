import type { Param } from "../engine/param.ts";
import { paramsOf, sharedParams } from "../engine/settings.ts";
import { findFolder } from "./folder/find.ts";
import { readFolder } from "./folder/folder.ts";
import { loadSketches } from "./folder/load.ts";

/** What a parameter takes, in words. */
export function rangeOf(declared: Param): string {
  if (declared.kind === "media") return [`a ${declared.accepts}`, ...declared.options].join(" | ");
  if (declared.kind === "choice") return declared.options.join(" | ");
  return "min" in declared ? `${declared.min} to ${declared.max}` : declared.kind;
}

function describe(params: readonly [string, Param][]): string[] {
  const setting = ([key, declared]: [string, Param]): string => `${key}=${declared.default}`;
  return params.map(
    (entry) => `  ${setting(entry).padEnd(26)} ${entry[1].help ?? ""} (${rangeOf(entry[1])})`,
  );
}

/** Prints every piece with its presets and parameters. */
export async function list(folder: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const sketches = await loadSketches(await readFolder(findFolder(folder)), (fault) => {
    console.error(`somscape: ${fault}`);
    process.exitCode = 1;
  });
  // A reader such as `head` may stop early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  const pieces = [...sketches].map(([id, sketch]) => {
    const { title, about = "", presets = {} } = sketch;
    return { id, title, about, presets, params: paramsOf(sketch) };
  });
  if (json) return console.log(JSON.stringify(pieces, null, 2));

  for (const { id, about, presets, params } of pieces) {
    const names = Object.keys(presets);
    const own = Object.entries(params).filter(
      ([key, declared]) => declared.default !== sharedParams[key]?.default,
    );
    console.log(
      [
        `${id}: ${about}`,
        ...(names.length > 0 ? [`  presets: ${names.join(", ")}`] : []),
        ...describe(own),
        "",
      ].join("\n"),
    );
  }
  console.log(["Shared by the pieces:", ...describe(Object.entries(sharedParams))].join("\n"));
}
