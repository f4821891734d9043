// Troy Sobotka's AgX, with the sixth-order fit of its curve by Benjamin Wrensch.
// It takes linear sRGB and returns values ready for the display.
vec3 agx(vec3 linear) {
  const mat3 INSET = mat3(0.842479062, 0.042328242, 0.042375655,
                          0.078433600, 0.878468636, 0.078433600,
                          0.079223745, 0.079166127, 0.879142974);
  const mat3 OUTSET = mat3(1.196879005, -0.052896852, -0.052971636,
                           -0.098020881, 1.151903130, -0.098043450,
                           -0.099029744, -0.098961177, 1.151073673);
  const float DARKEST = -12.47393, BRIGHTEST = 4.026069; // stops
  vec3 x = clamp((log2(max(INSET * linear, 1e-10)) - DARKEST) / (BRIGHTEST - DARKEST), 0.0, 1.0);
  vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  return clamp(OUTSET * curve, 0.0, 1.0);
}
