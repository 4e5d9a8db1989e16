/** Where the cloth lies. A map shrinks from its edges, so they are drawn out to the frame. */
export const PLACE = `
vec3 place(vec2 uv) {
  vec3 node = smoothAt(places, uv).xyz;
  vec2 hem = exp2(-min(uv, 1.0 - uv) * stage.zw / reach);
  return vec3(mix(node.xy, stage.xy + uv * stage.zw, hem), lift * node.z);
}`;

export const SILK = `
vec4 shade(vec2 uv, vec2 p) {
  vec3 normal = normalize(cross(across, down) + vec3(0, 0, 1e-9));
  normal *= sign(normal.z);
  vec4 under = sourceColor(p);
  vec4 node = smoothAt(colors, uv);
  vec3 color = mix(node.yzw / fold, under.xyz, likeness);
  vec3 light = normalize(vec3(sun, 0.8)), halfway = normalize(light + vec3(0, 0, 1));
  float facing = max(dot(normal, light), 0.0);
  float sunk = smoothstep(0.9, -1.0, node.x / slack);
  float lit = (0.3 + 1.05 * facing) * (1.0 - 0.65 * sunk * sunk);
  color = vec3(mix(0.16, 1.0, color.x), 1.15 * color.yz) * mix(1.0, pow(lit, 0.45), relief);
  float along = dot(normalize(across), halfway);
  float sheen = pow(1.0 - along * along, 24.0) * pow(max(dot(normal, halfway), 0.0), 5.0) * (1.0 - sunk);
  color += relief * sheen * vec3(0.22 * (1.1 - color.x) + 0.04, 0.1 * color.yz);
  return vec4(color, under.w);
}`;
