import Papa from "papaparse";

/** Whether a file is an Excel workbook: a zip with Excel's own folder in it. */
function isWorkbook(bytes: Uint8Array): boolean {
  const ascii = (part: Uint8Array): string => new TextDecoder("latin1").decode(part);
  // A zip lists its files at its end.
  return ascii(bytes.subarray(0, 2)) === "PK" && ascii(bytes.subarray(-1 << 16)).includes("xl/workbook.xml");
}

/** An .xlsx file's first sheet that has numbers, as CSV with each row on its own line. Any other file is left as it is. */
export async function workbookAsCsv(bytes: Uint8Array): Promise<Uint8Array> {
  if (!isWorkbook(bytes)) return bytes;
  const { default: readSheets } = await import("read-excel-file/universal");
  const sheets = await readSheets(new Uint8Array(bytes).buffer).catch((cause: unknown) => {
    throw new Error('The workbook cannot be read. Save the sheet again, or as "CSV UTF-8".', { cause });
  });
  const sheet = sheets.find(({ data }) => data.some((row) => row.some((cell) => typeof cell === "number")));
  const oneLine = (cell: unknown): unknown => (typeof cell === "string" ? cell.replace(/\s+/g, " ") : cell);
  const rows = (sheet ?? sheets[0])?.data.map((row) => row.map(oneLine)) ?? [];
  return new TextEncoder().encode(Papa.unparse(rows));
}
