import { causeOf } from "../math/message.ts";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a part of its path is not a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be larger than the disk allows",
  ENAMETOOLONG: "its name is too long",
};

/** The cause of a failure in plain words, without a full stop. */
export function describeFailure(error: unknown): string {
  const { code = "" } = error as NodeJS.ErrnoException;
  return Object.hasOwn(CAUSES, code) ? CAUSES[code] : causeOf(error);
}

/** The error for a file that could not be read. */
export const cannotRead = (path: string, cause: unknown): Error =>
  new Error(`Cannot read "${path}": ${describeFailure(cause)}.`, { cause });

/** For a `catch`: names the output in an error from the file system, and passes any other on. */
export const cannotWrite =
  (path: string) =>
  (cause: unknown): never => {
    if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
    throw new Error(`Cannot write "${path}": ${describeFailure(cause)}.`, { cause });
  };
