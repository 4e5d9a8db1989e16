/** Frees an array that has its buffer to itself now, where the browser can, and not at some garbage collection. */
export function release({ buffer, byteLength }: ArrayBufferView): void {
  if (byteLength === buffer.byteLength) (buffer as { transfer?(length: number): unknown }).transfer?.(0);
}
