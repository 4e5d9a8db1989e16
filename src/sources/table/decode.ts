import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-browser.js";
import { Question } from "../../math/question.ts";
import { quote } from "./cells.ts";

/** What Excel's plain "CSV" is in, around the world. */
const ENCODINGS = ["windows-1252", "windows-1250", "windows-1251", "shift_jis", "gbk", "macintosh"];

/** A table's file as text, with its lines ending in "\n". */
export function decode(file: Uint8Array | string, encoding = "utf-8"): string {
  if (typeof file === "string") return file.replace(/\r\n?/g, "\n");
  // A zip, as from Numbers or LibreOffice, or Excel's old format.
  if (["PK\x03\x04", "\xd0\xcf\x11\xe0"].includes(String.fromCharCode(...file.subarray(0, 4))))
    throw new Error('This is an archive, or a workbook other than .xlsx. Save the sheet as "CSV UTF-8".');
  if (!normalizeEncoding(encoding))
    throw new Error(`There is no encoding ${quote(encoding)}. Try ${ENCODINGS.join(", ")}.`);
  const text = decode(legacyHookDecode(file, encoding));
  if (!text.includes("\ufffd")) return text;
  const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
  const at = file.findIndex((byte) => byte > 127);
  const start = file.subarray(Math.max(at - 20, 0), at + 99);
  const answers = ENCODINGS.flatMap((other) => {
    const word = quote(/\w*[^\t-~][^,;\t-\r"]*|$/.exec(legacyHookDecode(start, other))![0]);
    return word.includes("\ufffd") ? [] : { label: `${word} (${other})`, values: { encoding: other } };
  });
  const message = `Line ${line} is not ${encoding.toUpperCase()} text. Save it as "CSV UTF-8".`;
  throw new Question(message, answers);
}
