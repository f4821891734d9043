// The tone curves take linear sRGB and return values for the display. render/internal/grade/curves.go is their twin.

vec3 srgb(vec3 linear) {
  linear = clamp(linear, 0.0, 1.0);
  return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

vec3 fromSrgb(vec3 c) { return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))); }

// Troy Sobotka's AgX: a sigmoid of slope 2 over 16.5 stops, with a power of 3 in the toe and 3.25 in the shoulder.
vec3 agx(vec3 linear) {
  const mat3 INSET = mat3(0.842479062, 0.042328242, 0.042375655,
                          0.078433600, 0.878468636, 0.078433600,
                          0.079223745, 0.079166127, 0.879142974);
  const mat3 OUTSET = mat3(1.196879005, -0.052896852, -0.052971636,
                           -0.098020881, 1.151903130, -0.098043450,
                           -0.099029744, -0.098961177, 1.151073673);
  const float TOE = -pow(pow(0.5, -3.0) - pow(20.0 / 16.5, -3.0), -1.0 / 3.0);
  const float SHOULDER = pow(pow(0.5, -3.25) - pow(13.0 / 16.5, -3.25), -1.0 / 3.25);
  vec3 stops = clamp(log2(max(INSET * linear, 1e-10) / MIDDLE_GREY), -10.0, 6.5), line = stops * (2.0 / 16.5);
  bvec3 dark = lessThan(stops, vec3(0));
  vec3 t = max(line * mix(vec3(1.0 / SHOULDER), vec3(1.0 / TOE), dark), 1e-10);
  vec3 curve = 0.5 + line * pow(1.0 + pow(t, mix(vec3(3.25), vec3(3), dark)), mix(vec3(-1.0 / 3.25), vec3(-1.0 / 3.0), dark));
  return clamp(OUTSET * curve, 0.0, 1.0);
}

// Stephen Hill's fit of the ACES rendering and sRGB output transforms. Its matrices are written by rows.
vec3 aces(vec3 linear) {
  vec3 v = linear * mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
  v = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081);
  return srgb(v * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602));
}

// Khronos PBR Neutral, from the equations of its specification.
vec3 pbrNeutral(vec3 c) {
  const float FRESNEL = 0.04, KNEE = 0.76, FADING = 0.15;
  float least = min(min(c.r, c.g), min(c.b, 2.0 * FRESNEL));
  c -= least - least * least / (4.0 * FRESNEL);
  float peak = max(greatest(c), KNEE), fitted = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  return srgb(mix(vec3(fitted), c * (fitted / peak), 1.0 / (FADING * (peak - fitted) + 1.0)));
}

vec3 toneCurve(vec3 linear) {
  if (CURVE == 0u) return agx(linear);
  if (CURVE == 1u) return aces(linear);
  if (CURVE == 2u) return pbrNeutral(linear);
  return srgb(1.0 - exp(-linear));
}
