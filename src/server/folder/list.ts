import { existsSync } from "node:fs";
import type { Param } from "../../sketch/params/param.ts";
import { paramsOf, sharedParams } from "../../sketch/params/settings.ts";
import { findFolder } from "./find.ts";
import { readFolder } from "./folder.ts";
import { loadSketches } from "./load.ts";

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

/** Prints the presets and parameters of every piece, or of the one that is named in place of a folder. */
export async function list(named: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const only = named !== undefined && /^[\w-]+$/.test(named) && !existsSync(named) ? named : undefined;
  const all = await loadSketches(await readFolder(findFolder(only ? undefined : named)), (fault) => {
    console.error(`somscape: ${fault}`);
    process.exitCode = 1;
  });
  if (only && !all.has(only))
    throw new Error(`There is no folder or piece "${only}". Choose from ${[...all.keys()].join(", ")}.`);
  const sketches = [...all].filter(([id]) => id === (only ?? id));
  // A reader such as `head` may stop early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  const pieces = sketches.map(([id, sketch]) => {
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
