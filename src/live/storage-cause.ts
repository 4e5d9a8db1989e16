import { causeOf } from "../math/message.ts";

/** Why a write failed, without a full stop. */
export const storageCause = (error: unknown): string =>
  error instanceof Error && error.name === "QuotaExceededError"
    ? "the disk, or the browser's share of it, is full"
    : causeOf(error);
