// What helps to judge an exposure, in place of the picture or over it.

// render.FalseColour has the same tables.
const float BAND_ENDS[8] = float[](-6.0, -4.0, -2.0, -0.5, 0.5, 2.0, 4.0, 6.0);
const vec3 BAND_COLOURS[9] = vec3[](vec3(96, 40, 140), vec3(44, 76, 214), vec3(40, 150, 180), vec3(96), vec3(72, 190, 84),
  vec3(176), vec3(244, 220, 70), vec3(248, 140, 44), vec3(232, 48, 44));

// falseColour shows exposed light by its stops from middle grey. Each band keeps a little shading, so that shapes read.
vec3 falseColour(vec3 light) {
  float stops = log2(max(luminance(light), 1e-10) / MIDDLE_GREY), end = 8.0;
  vec3 colour = BAND_COLOURS[8];
  for (int band = 7; band >= 0; band--) {
    if (stops < BAND_ENDS[band]) colour = BAND_COLOURS[band], end = BAND_ENDS[band];
  }
  return colour / 255.0 * (1.0 - 0.12 * clamp(end - stops, 0.0, 2.0));
}

// A displayed value has lost its detail beyond these.
const float CRUSHED = 2.5 / 255.0, BURNT = 252.5 / 255.0;

// withWarnings stripes a pixel red if its colour has reached the top of the display's range, and blue if it is black.
vec3 withWarnings(vec3 shown, vec3 colour, ivec2 pixel) {
  float stripe = (pixel.x + pixel.y & 7) < 5 ? 1.0 : 0.45;
  if (greatest(colour) > BURNT) return mix(shown, vec3(1, 0.1, 0.1), stripe);
  return greatest(colour) < CRUSHED ? vec3(0.1, 0.3, 1) * stripe : shown;
}
