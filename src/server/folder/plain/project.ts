import { posix } from "node:path";
import { faultAt } from "./syntax.ts";

/** A script of a page: a file, or code that starts on the same line as it does in the page. */
export type PageScript = { readonly at: number } & ({ readonly path: string } | { readonly code: string });

/** p5 and the add-ons that the web editor puts in every project. somscape brings its own p5 and library. */
const SUPPLIED = /(^|\/)(p5(\.sound|\.dom)?|som)(\.min)?\.js$|\/p5(\.js-compatibility|\.sound)?@/i;
const SCRIPT = /<!--[^]*?-->|(<script\b[^>]*>)([^]*?)<\/script\s*>/gi;

const attributeOf = (tag: string, name: string): string | undefined =>
  new RegExp(`\\s${name}\\s*=\\s*["']?([^"'>]*?)(?:["'>]|\\s+\\w+=)`, "i").exec(tag)?.[1];

/** The scripts and the markup of a project's page, as the p5 web editor saves it. */
export function readPage(file: string, code: string): { scripts: PageScript[]; html: string } {
  const scripts: PageScript[] = [];
  const rest = code.replace(SCRIPT, (whole, tag: string | undefined, inside: string, at: number) => {
    if (!tag) return "";
    // Shaders are often kept in scripts of another type.
    if (!/^(|module|\w+\/javascript)$/i.test(attributeOf(tag, "type") ?? "")) return whole;
    const from = attributeOf(tag, "src")?.replace(/[?#].*/, "");
    if (from === undefined)
      scripts.push({ at, code: code.slice(0, at + tag.length).replace(/[^\n]/g, "") + inside });
    else if (SUPPLIED.test(from)) return "";
    else if (/^(\w+:)?\/\//.test(from))
      throw faultAt(
        { file, code },
        at,
        `A piece must play offline. Save ${from} in the project, and name that copy.`,
      );
    else scripts.push({ at, path: posix.join(posix.dirname(file), decodeURI(from)) });
    return "";
  });
  return { scripts, html: /<body\b[^>]*>([^]*?)(<\/body|$)/i.exec(rest)?.[1].trim() ?? "" };
}
