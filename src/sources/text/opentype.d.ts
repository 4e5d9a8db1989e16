// The package's main file has no named exports under Node; this one does.
declare module "opentype.js/dist/opentype.mjs" {
  export { parse, type Font, type Glyph, type PathCommand } from "opentype.js";
}
