import * as z from "zod/mini";

/** A `Value` from outside. */
export const valueSchema = z.union([z.number(), z.string(), z.boolean()]);
