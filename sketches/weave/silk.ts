/** Where the cloth lies. A map shrinks from its edges, so they are drawn out to the frame. */
export const PLACE = `
vec3 place(vec2 uv) {
  vec3 node = smoothAt(places, uv).xyz;
  vec2 hem = exp2(-min(uv, 1.0 - uv) * stage.zw / reach);
  vec3 here = vec3(mix(node.xy, stage.xy + uv * stage.zw, hem), 0.6 * node.z);
  // A slow swell runs under the folds, and carries them a little with it.
  float roll = 17.0 * here.x + 9.0 * here.y + 1.8 * sin(9.0 * here.y - 5.0 * here.x + phase) - phase;
  vec2 free = smoothstep(0.0, 0.2, min(uv, 1.0 - uv));
  return here + ripple * vec3(free * vec2(0.013, 0.008) * cos(roll), 0.019 * sin(roll + 0.55 * cos(2.0 * roll + 7.0 * here.y)));
}`;

/** Satin, dyed in the colors that its nodes have learned. */
export const SILK = `
/** From -1 to 1 across threads at whole levels, and 0 where they are too fine for the pixels. */
float rib(float level) {
  return sin(6.2831853 * level) * (1.0 - smoothstep(0.2, 0.45, length(vec2(dFdx(level), dFdy(level)))));
}

vec4 shade(vec2 uv, vec2 p) {
  vec4 under = sourceColor(p), node = smoothAt(colors, uv);
  // Cloth that is drawn far out, as at the hem, lies far from where it learned its colors.
  float drawn = smoothstep(2.5, 6.0, max(length(across.xy) / stage.z, length(down.xy) / stage.w));
  vec3 color = mix(node.yzw / fold, under.xyz, max(likeness, drawn));
  float ribs = rib(uv.y * stage.w * 1100.0);
  vec3 normal = normalize(cross(across, down) + vec3(0, 0, 1e-9));
  normal = normalize(normal * sign(normal.z) + 0.1 * ribs * normalize(down));

  vec3 light = normalize(vec3(sun, 0.75)), halfway = normalize(light + vec3(0, 0, 1));
  // Little light reaches the bottom of a fold.
  float open = smoothstep(-1.1, 0.7, node.x / slack);
  float lit = (0.12 + 1.3 * max(dot(normal, light), 0.0)) * (0.35 + 0.8 * open) * (1.0 + 0.08 * ribs);
  // Light that has bounced about in a fold has taken more of the dye, and pale cloth bounces the most.
  color = vec3(0.12 + 0.86 * color.x, 1.15 * color.yz) * pow(vec3(lit), relief * vec3(0.46 - 0.3 * color.x, 0.08, 0.08));
  // A thread mirrors light in a cone, so the sheen runs across the weft (Kajiya and Kay).
  float along = dot(normalize(across), halfway), mirror = max(dot(normal, halfway), 0.0);
  float sheen = open * (pow(max(1.0 - along * along, 0.0), 40.0) * pow(mirror, 10.0) + 0.25 * pow(max(1.0 - normal.z, 0.0), 3.0));
  color += relief * sheen * vec3(0.13 + 0.12 * sin(3.14 * color.x), 0.05 * color.yz);
  return vec4(color, under.w);
}`;
