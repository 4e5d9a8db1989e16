import { expect, test } from "vitest";
import { readJpeg } from "../../src/sources/jpeg.ts";

/** 32×16 pixels, from red at the top to blue at the bottom. */
const GRADIENT = Buffer.from(
  "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCAAQACADASIAAhEBAxEB/8QAFgABAQEAAAAAAAAAAAAAAAAAAAYH/8QAFxAAAwEAAAAAAAAAAAAAAAAAABRhYv/EABUBAQEAAAAAAAAAAAAAAAAAAAAH/8QAFhEAAwAAAAAAAAAAAAAAAAAAABdi/9oADAMBAAIRAxEAPwDG3tB7RLP0P0oisgqrJsqXtB7RLP0P0KyAybP/2Q==",
  "base64",
);

test("a JPEG decodes to the very pixels that libjpeg gives, also after a damaged one", () => {
  expect(() => readJpeg(new Uint8Array(10))).toThrow("damaged");
  const { width, height, rgba } = readJpeg(GRADIENT);
  expect([width, height]).toEqual([32, 16]);
  expect([...rgba.subarray(4 * 32 * 5, 4 * 32 * 5 + 4)]).toEqual([169, 1, 88, 255]);
});
