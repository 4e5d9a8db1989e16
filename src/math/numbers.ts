// Numbers as people read and type them.

/** Such as 1:05.5. */
export function clockOf(seconds: number, digits = 0): string {
  const rounded = Number(seconds.toFixed(digits));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(digits).padStart(digits ? digits + 3 : 2, "0")}`;
}

/** A typed number with any decimal comma made a point. "1,000" is left as it is. */
export const withPoint = (typed: string): string => typed.replace(/^(-?\d*),(\d{1,2})$/, "$1.$2");

/** A 32-bit number as four bytes, the highest first. */
export const bigEndian = (number: number): Uint8Array<ArrayBuffer> =>
  Uint8Array.of(number >>> 24, number >>> 16, number >>> 8, number);
