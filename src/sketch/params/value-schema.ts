import * as z from "zod/mini";

/** A `Value` from outside. */
export const valueSchema = z.union([z.number(), z.string(), z.boolean()]);

/** What a stored file can be. */
export const kindSchema = z.enum(["picture", "font", "table"]);
