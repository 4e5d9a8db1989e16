/** The number of columns, as SOM_PAK and the SOM Toolbox state it on their first line and SOMLib after $VEC_DIM. */
const DIMENSIONS =
  /^(?:#.*\n)* *(\d+)(?: +(?:hexa|rect)\b.*)? *\n(?=(?:#.*\n)* *[-+.\dx]+(?:e\S+)?[ \t]+[-+.\dx])|^(?:\$.*\n)*\$VEC_DIM +(\d+)/i;

/** Rewrites the data files of other SOM programs as plain tables, with each row on the line where it was. */
export function fromSomFormat(text: string): string {
  // ESOM and Somoclu state sizes and types, and then any names, after percent signs.
  if (/^(?:#.*\n)*% ?\d+\s*\n% ?\d/.test(text)) return text.replace(/^% ?(?:\d.*)?/gm, "");
  const stated = DIMENSIONS.exec(text);
  const width = Number(stated?.[1] ?? stated?.[2]);
  if (!stated || width < 2) return text;
  const rewrite = (line: string, at: number): string => {
    const cells = line.trim().split(/\s+/);
    if (cells[0] === "#n") return [...cells.slice(1), "label"].join("\t");
    if (at < stated[0].length || /^[#$]/.test(line)) return "";
    // An x is a missing value, and any words after the numbers are the row's label.
    const numbers = cells.slice(0, width).map((cell) => (cell === "x" ? "" : cell));
    return cells.length < width ? cells.join("\t") : [...numbers, cells.slice(width).join(" ")].join("\t");
  };
  return text.replace(/.+/g, rewrite);
}
