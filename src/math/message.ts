/** What was thrown, as words for the artist. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
