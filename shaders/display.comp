#version 460
// Turns radiance into the bytes on screen: exposure, tone curve, cursor, selection and dither.
#include "frame.glsl"
#include "surface.glsl"
#include "agx.glsl"
#define MATERIALS_BINDING 1
#include "material.glsl"

layout(std430, binding = 2) readonly buffer Picture { uvec2 picture[]; };
layout(std430, binding = 3) readonly buffer Guide { uvec4 guide[]; };
layout(std430, binding = 4) readonly buffer Meter { float meteredStops; };
layout(std430, binding = 5) writeonly buffer Screen { uint screen[]; };

layout(constant_id = 0) const bool OVERLAYS = true;

const uint LIT = 0u, DEPTH = 4u; // render.View numbers these
const vec3 SELECTION_TINT = vec3(1.0, 0.72, 0.3);

vec3 srgb(vec3 linear) {
  linear = clamp(linear, 0.0, 1.0);
  return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

#include "cursor.glsl"

vec3 toScreen(vec3 radiance) {
  if (frame.view == LIT) return agx(radiance * exp2(frame.ev + (frame.metered != 0u ? meteredStops : 0.0)));
  if (frame.view == DEPTH) return radiance.r > 0.0 ? 1.0 - log2(1.0 + radiance / 16.0) / 8.0 : vec3(0);
  return srgb(radiance);
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  vec3 radiance = unpackHalves(picture[i]).rgb, shown = toScreen(radiance);
  if (OVERLAYS) {
    Surface s = unpackSurface(guide[i]);
    if (s.kind == SOLID && all(greaterThanEqual(s.cell, frame.selectionMin)) && all(lessThan(s.cell, frame.selectionMax))) {
      shown = mix(shown, SELECTION_TINT, 0.22);
    }
    if (frame.cursorForm != NO_CURSOR && frame.cursorOp != PAINT) {
      shown = withCursor(shown, s, directionThrough(pixel, vec2(0)));
    } else if (frame.cursorForm != NO_CURSOR && s.kind == SOLID && inCursor(s.cell - frame.cursorCell)) {
      // Paint shows under the light that is there, lifted a little so that it reads in the dark.
      vec4 old = materials[s.material];
      vec3 repainted = radiance / (1.0 + old.a) / max(old.rgb, 0.02) * frame.cursorColour;
      shown = mix(toScreen(repainted), srgb(frame.cursorColour), 0.25);
    }
  }
  // Half a level of noise hides banding. Black stays black.
  float dither = (float(pcg(uint(i) * 747796405u) >> 8) * exp2(-24.0) - 0.5) * (0.99 / 255.0);
  screen[i] = packUnorm4x8(vec4(shown + dither, 1));
}
