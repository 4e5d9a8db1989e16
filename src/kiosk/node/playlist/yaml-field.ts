import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, type Scalar } from "yaml";
import { messageOf } from "../../../math/message.ts";

/** An error that already says where in the file it is. */
class Located extends Error {}

const HINTS: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs.",
  DUPLICATE_KEY: "This key is given twice. Keep one.",
  BLOCK_AS_IMPLICIT_KEY: "Check this line's indent and the next's, and put text that has a colon in quotes.",
  MULTILINE_IMPLICIT_KEY: "A key needs a colon and a space after it.",
  BAD_DQ_ESCAPE: "A backslash cannot go in double quotes. Use single quotes, or none.",
  MULTIPLE_DOCS: "A file holds one playlist. Remove this line.",
};

const STRAY =
  "This line cannot be read. Check its indent, and put text that has a sign such as : [ { & * or ! in quotes.";

/** A part of a YAML file that someone typed. Every value is text, and every error names its line. */
export class YamlField {
  private constructor(
    private readonly node: Node | null,
    private readonly whereIs: (offset: number) => string,
    private readonly offset: number,
  ) {}

  static parse(bytes: Uint8Array, name: string): YamlField {
    let text = legacyHookDecode(bytes);
    if (text.includes("\ufffd")) throw new Error(`${name} is not in UTF-8. Save it again as UTF-8 text.`);
    if (text.startsWith("{\\rtf")) throw new Error(`${name} is rich text. Save it again as plain text.`);
    // Text copied from a page or a word processor is often indented with spaces that do not break.
    text = text.replace(/\r\n?/g, "\n").replace(/(?<=^[ \u00a0-]*|:)\u00a0/gm, " ");
    const lineCounter = new LineCounter();
    const { contents, errors } = parseDocument(text, {
      schema: "failsafe",
      lineCounter,
      prettyErrors: false,
    });
    const whereIs = (offset: number): string => `${name}, line ${lineCounter.linePos(offset).line}`;
    const [error] = errors;
    if (error) throw new Error(`${whereIs(error.pos[0])}: ${HINTS[error.code] ?? STRAY}`);
    if (!contents) throw new Error(`${name} is empty.`);
    return new YamlField(contents, whereIs, contents.range[0]);
  }

  get isText(): boolean {
    return isScalar(this.node);
  }

  /** Runs `read`, and adds this part's line to what it throws. */
  async within<T>(read: () => T | Promise<T>): Promise<T> {
    try {
      return await read();
    } catch (error) {
      throw this.#locate(error);
    }
  }

  /** This part as one value, through `read`. */
  text<T = string>(read: (text: string) => T = (text) => text as T): T {
    const { node } = this;
    if (isAlias(node)) this.refuse("Put text that starts with * in quotes.");
    if (!isScalar(node)) this.refuse("One value is needed here.");
    if (node.source === "" && node.type === "PLAIN")
      this.refuse(
        `A value is missing.${node.comment ? ' Put one that starts with # in quotes: "#c81e3c".' : ""}`,
      );
    const text = String(node.value);
    try {
      return read(node.type === "PLAIN" ? text.replace(/^[“‘](.*)[”’]$/s, "$1") : text);
    } catch (error) {
      throw this.#locate(error);
    }
  }

  list(): YamlField[] {
    if (!isSeq(this.node)) this.refuse('A list is needed here, with "- " before each item.');
    return (this.node.items as Node[]).map(
      (item) => new YamlField(item, this.whereIs, item.range?.[0] ?? this.offset),
    );
  }

  /** Each key and its value, in order. */
  pairs(): [string, YamlField][] {
    if (!isMap(this.node))
      this.refuse('Lines of "key: value" are needed here, with a space after the colon.');
    return this.node.items.map(({ key, value }) => [
      String(key).trim(),
      new YamlField(value as Node | null, this.whereIs, (key as Scalar | null)?.range?.[0] ?? this.offset),
    ]);
  }

  /** The values of some known keys, in any case. Any other key is refused. */
  fields<Key extends string>(known: readonly Key[], advice = ""): Partial<Record<Key, YamlField>> {
    const fields: Partial<Record<Key, YamlField>> = {};
    for (const [typed, value] of this.pairs()) {
      const key =
        known.find((each) => each.toLowerCase() === typed.toLowerCase()) ??
        value.refuse(`"${typed}" is not known here. These are: ${known.join(", ")}.${advice}`);
      if (fields[key]) value.refuse(HINTS.DUPLICATE_KEY);
      fields[key] = value;
    }
    return fields;
  }

  refuse(cause: string): never {
    throw this.#locate(new Error(cause));
  }

  #locate(cause: unknown): Error {
    if (cause instanceof Located) return cause;
    return new Located(`${this.whereIs(this.offset)}: ${messageOf(cause)}`, { cause });
  }
}
