import { answerWith } from "../one-job.ts";
import { readColumns } from "./columns.ts";

/** A folder's CSV file, and the paths of its pictures. */
export interface ColumnsJob {
  readonly csv: ArrayBuffer;
  readonly paths: readonly string[];
}

answerWith(async ({ csv, paths }: ColumnsJob) => readColumns(new Uint8Array(csv), paths));
