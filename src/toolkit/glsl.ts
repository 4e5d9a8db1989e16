/** GLSL for `sine(angle)` and `cosine(angle)`, which are right to a part in a thousand, and quicker without a GPU. */
export const SINE_GLSL = `
float sine(float angle) {
  float t = 0.5 - fract(0.15915494 * angle), rough = t * (8.0 - 16.0 * abs(t));
  return rough * (0.775 + 0.225 * abs(rough));
}

float cosine(float angle) {
  return sine(angle + 1.5707963);
}`;
