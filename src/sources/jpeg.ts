// Browsers decode a JPEG differently. This one decoder, in WebAssembly, gives every machine the same pixels, and it
// needs no waiting, so a step can call it.

import createDecoder, { type MozJPEGModule } from "@jsquash/jpeg/codec/dec/mozjpeg_dec.js";
import dataUrl from "@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm?inline";
import type { Raster } from "./source.ts";

/** A picture's colors, without heights. */
export type FramePixels = Pick<Raster, "width" | "height" | "rgba">;

let decoder: MozJPEGModule | undefined;

/** Emscripten fills in the options that it is given, and with this `instantiateWasm` it does so at once. */
function startDecoder(): MozJPEGModule {
  const code = Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(",") + 1)), (char) => char.charCodeAt(0));
  const options = {
    printErr() {},
    instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(new WebAssembly.Module(code), imports);
      use(instance);
      return instance.exports;
    },
  };
  void createDecoder(options as object);
  return options as object as MozJPEGModule;
}

/** Decodes a JPEG. */
export function readJpeg(bytes: Uint8Array): FramePixels {
  try {
    const { width, height, data } = (decoder ??= startDecoder()).decode(bytes as BufferSource, false)!;
    return { width, height, rgba: new Uint8Array(data.buffer) };
  } catch (cause) {
    // A failure leaves the decoder's memory in disorder.
    decoder = undefined;
    throw new Error("it is damaged or cut short", { cause });
  }
}
