import { createTexture } from "twgl.js";
import { StreamBuffer } from "./stream-buffer.ts";
import { TextureCache } from "./texture-cache.ts";
import type { Picture } from "../../sketch/painter.ts";
import type { DecodedImages } from "../decoded-images.ts";
import type { Frame } from "../frame.ts";
import type { Programs } from "./programs.ts";
import { uploadInBands } from "./upload.ts";
import { frameUniforms } from "./uniforms.ts";

type Image = Picture["image"] | ImageBitmap;
/** A picture, whose image may be its decoded original. */
export type ShownPicture = Omit<Picture, "image"> & { readonly image: Image };

/** The most images in one draw call. */
const SLOTS = 4;
/** After this many pictures, another image starts a new call. In software each picture pays for all of its call's images. */
const LONG_BATCH = 200;
/** Originals are many, but each is only as large as it is drawn. */
const [KEPT_TEXTURES, KEPT_ORIGINALS] = [10, 1000];
/** A picture is four vectors: its box, its crop, its tint and angle, and its shadow and slot. */
const NUMBERS = 16;
const NO_TINT = [0, 0, 0];

/**
 * `place` is where a pixel lies from the picture's middle and from its shadow's, in widths and heights. `steep` is how
 * many pixels, and how many widths of the shadow's edge, make one of those. `tint.w` is the slot.
 */
const varyings = (way: "in" | "out"): string => `
${way} vec4 place;
flat ${way} vec4 part, steep, tint;
flat ${way} float level, shadow;`;

const VERTEX = `
uniform sampler2D image0, image1, image2, image3;
uniform vec4 _toClip;
uniform mat2 _turn;
uniform float pixel;
layout(location = 0) in vec4 box;
layout(location = 1) in vec4 crop;
layout(location = 2) in vec4 look;
layout(location = 3) in vec4 extra;
${varyings("out")}

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  vec2 fall = vec2(0.15, 0.35) * extra.x;
  vec2 local = corner * (box.zw / 2.0 + extra.x + pixel) + fall;
  place = vec4(local, local - fall) / box.zwzw;
  part = vec4(crop.xy + crop.zw / 2.0, crop.zw);
  steep = vec4(box.zw / pixel, box.zw / (extra.x + 1e-9));
  tint = vec4(look.xyz, extra.y);
  shadow = 0.6 * min(extra.x / pixel, 1.0);
  ivec2 sizes[4] = ivec2[](textureSize(image0, 0), textureSize(image1, 0), textureSize(image2, 0), textureSize(image3, 0));
  vec2 texels = abs(crop.zw * vec2(sizes[int(extra.y)]) / box.zw) * pixel;
  level = log2(0.75 * max(texels.x, texels.y));
  vec2 p = box.xy + mat2(cos(look.w), sin(look.w), -sin(look.w), cos(look.w)) * local;
  gl_Position = vec4(_turn * p * _toClip.xy + _toClip.zw, 0, 1);
}`;

/** A software renderer runs both sides of every branch, so there the shader holds only what its pictures need. */
const fragment = (images = SLOTS, tinted = true): string => `
uniform sampler2D image0, image1, image2, image3;
${varyings("in")}
out vec4 result;

void main() {
  vec2 uv = part.xy + part.zw * clamp(place.xy, -0.5, 0.5);
  vec4 color;
  ${Array.from({ length: images }, (_, i) => `if (tint.w > ${i - 0.5}) color = textureLod(image${i}, uv, level);`).join("\n")}
  ${tinted ? "if (tint.xyz != vec3(0)) color.rgb = toRgb(toLab(color.rgb) + tint.xyz);" : ""}
  vec4 within = (0.5 - abs(place)) * steep;
  vec2 inside = clamp(within.xy + 0.5, 0.0, 1.0), under = smoothstep(-1.0, 1.0, within.zw);
  float cover = color.a * inside.x * inside.y;
  result = vec4(color.rgb * cover, cover + shadow * color.a * under.x * under.y * (1.0 - cover));
}`;

/** Draws pictures as instanced rectangles, from textures with mipmaps. */
export class PicturePass {
  readonly #array: WebGLVertexArrayObject;
  readonly #buffer: StreamBuffer;
  readonly #textures: TextureCache;
  readonly #originals: TextureCache;
  #data = new Float32Array();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
    private readonly software: boolean,
  ) {
    this.#textures = new TextureCache(gl, KEPT_TEXTURES);
    this.#originals = new TextureCache(gl, KEPT_ORIGINALS);
    gl.bindVertexArray((this.#array = gl.createVertexArray()));
    this.#buffer = new StreamBuffer(gl, gl.ARRAY_BUFFER);
    for (let location = 0; location < NUMBERS / 4; location++) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 4 * NUMBERS, 16 * location);
      gl.vertexAttribDivisor(location, 1);
    }
  }

  /** Draws nothing while one of the images is still to be decoded. */
  draw(pictures: readonly ShownPicture[], decoded: DecodedImages, frame: Frame): void {
    if (this.#data.length < NUMBERS * pictures.length)
      this.#data = new Float32Array(NUMBERS * pictures.length);
    const data = this.#data;
    let [images, first, tinted] = [[] as Image[], 0, false];
    const flush = (end: number): void => {
      const textures = images.map((image) => this.#texture(image, decoded));
      images.forEach((image, i) => textures[i] && image instanceof Uint8Array && decoded.uploaded(image));
      if (!decoded.waiting)
        this.#drawBatch(data.subarray(NUMBERS * first, NUMBERS * end), textures, tinted, frame);
      [images, first, tinted] = [[], end, false];
    };
    pictures.forEach(({ image, crop, x, y, width, height, angle = 0, tint = NO_TINT, shadow = 0 }, i) => {
      if (!images.includes(image)) {
        if (images.length === SLOTS || i - first > LONG_BATCH) flush(i);
        images.push(image);
      }
      tinted ||= tint[0] !== 0 || tint[1] !== 0 || tint[2] !== 0;
      // Written one by one, which for thousands of pictures is several times quicker than from an array.
      let at = NUMBERS * i;
      data[at++] = x;
      data[at++] = y;
      data[at++] = width;
      data[at++] = height;
      data[at++] = crop.left;
      data[at++] = crop.top;
      data[at++] = crop.width;
      data[at++] = crop.height;
      data[at++] = tint[0];
      data[at++] = tint[1];
      data[at++] = tint[2];
      data[at++] = angle;
      data[at++] = shadow;
      data[at] = images.indexOf(image);
    });
    if (images.length > 0) flush(pictures.length);
  }

  #drawBatch(
    data: Float32Array,
    textures: readonly (WebGLTexture | undefined)[],
    tinted: boolean,
    frame: Frame,
  ): void {
    const { gl, programs } = this;
    const slots = Array.from({ length: SLOTS }, (_, slot) => [`image${slot}`, textures[slot] ?? textures[0]]);
    programs.use(
      programs.get(VERTEX, this.software ? fragment(textures.length, tinted) : fragment()),
      frameUniforms(frame),
      Object.fromEntries(slots),
    );
    gl.bindVertexArray(this.#array);
    this.#buffer.fill(data);
    gl.disable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, data.length / NUMBERS);
  }

  #texture(image: Image, decoded: DecodedImages): WebGLTexture | undefined {
    const { gl } = this;
    const textures = image instanceof ImageBitmap ? this.#originals : this.#textures;
    const known = textures.get(image);
    if (known) return known;
    const pixels = image instanceof Uint8Array ? decoded.get(image) : image;
    if (!pixels) return undefined;
    const { width, height } = pixels;
    // Blending two mipmaps would take a software renderer most of its frame.
    const min = this.software ? gl.LINEAR_MIPMAP_NEAREST : gl.LINEAR_MIPMAP_LINEAR;
    const filters = { min, mag: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE };
    const texture = createTexture(gl, { width: 1, height: 1, auto: false, ...filters });
    // With room for the mipmaps from the start, a driver need not move the picture to add them.
    gl.texStorage2D(gl.TEXTURE_2D, 32 - Math.clz32(Math.max(width, height)), gl.RGBA8, width, height);
    if ("rgba" in pixels)
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels.rgba);
    else uploadInBands(gl, texture, pixels);
    gl.generateMipmap(gl.TEXTURE_2D);
    return textures.add(image, texture);
  }
}
