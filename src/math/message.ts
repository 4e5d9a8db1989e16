/** The message of whatever was thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The same without its full stop, to go inside a sentence. */
export const causeOf = (error: unknown): string => messageOf(error).replace(/\.$/, "");
