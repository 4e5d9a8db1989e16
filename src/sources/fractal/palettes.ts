import { gradient, toRgb, type Lab } from "../../math/color.ts";

/** Each runs from far outside the set, through its boundary (the middle color), to its deep interior. */
export const PALETTES = {
  ember: ["#101c3f", "#153e6e", "#1b7f95", "#7fcdb8", "#fff3d1", "#ffb743", "#ee5a2b", "#a5173f", "#3a0d3d"],
  glacier: [
    "#0b1626",
    "#1c3557",
    "#3f6f9e",
    "#9cc4dd",
    "#ffffff",
    "#a5ece4",
    "#2fb5c0",
    "#136a94",
    "#14275c",
  ],
  orchid: ["#1d1140", "#47207a", "#9a3a9c", "#f083a5", "#ffeede", "#c9e88a", "#3fbf9a", "#14788a", "#132d55"],
  moss: ["#0f211f", "#1d4636", "#4f7d3c", "#b7b955", "#fbf2c4", "#e3a857", "#b45f34", "#6a2f2a", "#2a161c"],
  gold: ["#0e0c0d", "#2b1d18", "#6d431f", "#c98f36", "#fff0bd", "#d9a441", "#8a5420", "#3d2417", "#120d0d"],
  porcelain: [
    "#f4efe4",
    "#d5dfe3",
    "#86a9cf",
    "#2f58a6",
    "#101d54",
    "#8e2440",
    "#dc5539",
    "#f3b079",
    "#fbf0dc",
  ],
  ink: ["#f5f1e8", "#ddd8cd", "#a19c95", "#55525a", "#121118", "#4a4750", "#8f8b88", "#cfcabf", "#f5f1e8"],
} as const;
export type Palette = keyof typeof PALETTES;

/** A palette as `count` opaque sRGB pixels, mixed in OKLab. */
export function palettePixels(palette: Palette, count: number): Uint8Array {
  const colorAt = gradient(PALETTES[palette]);
  const pixels = new Uint8Array(4 * count).fill(255);
  const lab: Lab = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    colorAt(i / (count - 1), lab);
    pixels.set(toRgb(lab), 4 * i);
  }
  return pixels;
}
