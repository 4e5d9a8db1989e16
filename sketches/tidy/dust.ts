/** A grain's flight from its pixel to its BMU. `shade` runs after `place`, and reads what that leaves behind. */
export const FLIGHT = `
float flown, aloft;
vec2 home;

vec3 place(vec2 uv) {
  vec2 grain = floor(uv * count);
  vec3 luck = vec3(chance(grain), chance(grain + vec2(4099, 0)), chance(grain + vec2(0, 4099)));
  home = stage.xy + uv * stage.zw;
  // Where grains outnumber the BMUs found, each borrows that of a chance point nearby.
  vec2 asked = vec2(textureSize(winners, 0));
  vec2 near = uv * asked + 0.99 * (fract(97.0 * luck.xy) - 0.5);
  vec2 node = texelFetch(winners, ivec2(clamp(near, vec2(0), asked - 1.0)), 0).xy;
  float angle = 6.2831853 * luck.y;
  vec2 spot = (node + 0.5 + 1.1 * nodes / asked * sqrt(-log(1.0 - 0.999 * luck.x)) * vec2(cos(angle), sin(angle))) / nodes;
  vec2 goal = stage.xy + spot * stage.zw;

  // The picture wears away from one side to the other, color by color.
  float turn = 0.35 * spot.x + 0.45 * uv.x + 0.2 * luck.z;
  flown = clamp((away - stagger * clamp(turn, 0.0, 1.0)) / (1.0 - stagger), 0.0, 1.0);
  vec2 p = mix(home, goal, smoothstep(0.0, 1.0, flown));
  // In the air, waves from the finest to the widest squeeze the dust into threads and curl them.
  aloft = smoothstep(0.0, 0.22, flown) * (1.0 - smoothstep(0.7, 1.0, flown));
  float size = 0.008;
  for (int i = 0; i < 9; i++) {
    vec2 along = vec2(cos(2.4 * float(i) + 0.6), sin(2.4 * float(i) + 0.6));
    float wave = dot(p - 0.5, along) / size + (i % 2 == 0 ? phase : -phase) + 1.7 * float(i);
    p += aloft * size * (along * sin(wave) * (i < 5 ? 0.95 : 0.45) + swirl * vec2(-along.y, along.x) * cos(wave) * (i < 3 ? 0.3 : 0.9));
    size *= 1.42;
  }
  return vec3(p, stage.z / count.x);
}`;

export const GRAIN = `
vec4 shade(vec2 uv, vec2 p) {
  vec4 color = sourceColor(home);
  float left = smoothstep(0.0, 0.08, flown);
  // Away from home, a grain too like the ground would be lost on it.
  color.x += left * max(0.0, 0.3 - length((color.xyz - ground) * vec3(1, 1.5, 1.5))) * (ground.x > 0.5 ? -0.6 : 0.55);
  // In the air, over a dark ground, it catches the light.
  color.x += 0.3 * aloft * step(ground.x, 0.5) * (1.0 - color.x);
  color.yz *= 1.0 + 0.25 * left + 0.2 * aloft;
  return vec4(color.xyz, color.w * mix(6.0, dust * mix(0.6, 1.3, smoothstep(0.8, 1.0, flown)), left));
}`;
