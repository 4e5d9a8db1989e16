/** Where the gauze hangs: each node's place, seen from a little aside and stirred by the breeze. */
export const PLACE = `
vec3 place(vec2 uv) {
  vec3 node = smoothAt(nodes, uv).xyz;
  vec2 gust = sin(node.yx * vec2(13, 9) + 40.0 * node.z + phase * vec2(1, -1));
  return vec3(node.xy + node.z * sway + 0.012 * breeze * gust, node.z);
}`;

/** The same cloth on less ground is denser, so the gauze shines where it gathers and along every fold. */
export const GAUZE = `
/** Fine threads in uneven bundles, with a mean of 1. Those too fine for the pixels melt into that mean. */
float threads(float level) {
  float slope = length(vec2(dFdx(level), dFdy(level)));
  vec3 pitch = vec3(0.23, 1, 3.1);
  vec3 waves = cos(6.2831853 * pitch * level + 2.0 * sin(level * vec3(0.53, 0.9, 2.3)));
  waves = 1.0 + vec3(0.35, 0.8, 0.8) * waves * (1.0 - smoothstep(0.15, 0.42, slope * pitch));
  return waves.x * waves.y * waves.z;
}

vec4 shade(vec2 uv, vec2 p) {
  // Threads have some thickness, so even cloth that is seen edge on covers some ground.
  vec3 normal = cross(across, down) / (stage.x * stage.y);
  float area = length(vec2(normal.z, 0.1 * length(normal)));
  float gathered = pow(area + 0.02, -0.55 - 0.4 * swell);
  float cover = dot(weft, vec2(threads(uv.x * stage.x * 620.0), threads(uv.y * stage.y * 620.0)));
  vec2 inside = smoothstep(0.0, 0.035, min(uv, 1.0 - uv));
  vec4 under = sourceColor(p);
  vec3 tinted = mix(color, vec3(mix(color.x, under.x, 0.6), 1.5 * under.yz), dye);
  // Dark ink lies heavier on dark places.
  float weight = mix(1.0, 0.2 + 2.2 * (1.0 - under.x), swell * step(color.x, 0.4));
  return vec4(tinted, 0.26 * ink * weight * cover * gathered * inside.x * inside.y);
}`;
