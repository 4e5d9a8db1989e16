const BAND_PIXELS = 1 << 21;

/** Fills a bound texture. For one large upload, the browser and the driver would each make a buffer of that size. */
export function uploadInBands(gl: WebGL2RenderingContext, texture: WebGLTexture, bitmap: ImageBitmap): void {
  const { width, height } = bitmap;
  const rows = Math.ceil(BAND_PIXELS / width);
  if (rows >= height) return gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);

  const [before, reader] = [gl.getParameter(gl.READ_FRAMEBUFFER_BINDING), gl.createFramebuffer()];
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, reader);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  for (let top = 0; top < height; top += rows) {
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, top);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      top,
      width,
      Math.min(rows, height - top),
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      bitmap,
    );
    // Reading a pixel has the driver finish with this band before the next.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, before);
  gl.deleteFramebuffer(reader);
}
