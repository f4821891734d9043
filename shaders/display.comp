#version 460
// Turns radiance into the bytes on screen: exposure, tone curve, cursor, selection and dither.
#include "frame.glsl"
#include "surface.glsl"
#include "mirror.glsl" // here it holds the marks, not the world
#include "agx.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"

layout(std430, binding = 8) readonly buffer Picture { uvec2 picture[]; };
layout(std430, binding = 9) readonly buffer Guide { uvec4 guide[]; };
layout(std430, binding = 10) readonly buffer Meter { float meteredStops; };
layout(std430, binding = 11) writeonly buffer Screen { uint screen[]; };

layout(constant_id = 2) const bool CURSOR = true;
layout(constant_id = 3) const bool AIDS = true; // marks, selection, grid, sections and the work light

const uint LIT = 0u, DEPTH = 4u; // render.View numbers these

bool isRock(Surface s) { return s.kind == SOLID || s.kind == SECTION; }

vec3 srgb(vec3 linear) {
  linear = clamp(linear, 0.0, 1.0);
  return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

#include "cursor.glsl"
#include "aids.glsl"

// toScreen takes radiance, and a fill light that is already exposed.
vec3 toScreen(vec3 radiance, vec3 fill) {
  if (frame.view == LIT) return agx(radiance * exp2(frame.ev + (frame.metered != 0u ? meteredStops : 0.0)) + fill);
  if (frame.view == DEPTH) return radiance.r > 0.0 ? 1.0 - log2(1.0 + radiance / 16.0) / 8.0 : vec3(0);
  return srgb(radiance);
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  vec3 radiance = unpackHalves(picture[i]).rgb, fill = vec3(0);
  Surface s = unpackSurface(CURSOR || AIDS ? guide[i] : uvec4(0));
  Ray ray = rayThrough(pixel, vec2(0));
  if (AIDS && s.kind == SOLID) fill = frame.workLight * materials[s.material].rgb * flatShading(vec3(normalOf(s.face)), ray.dir);
  vec3 shown = toScreen(radiance, fill);
  if (AIDS && isRock(s)) shown = withAids(shown, s, ray);
  if (CURSOR && frame.cursorOp <= ERASE) {
    shown = withCursor(shown, s, ray);
  } else if (CURSOR && isRock(s) && inCursor(s.cell - frame.cursorCell)) {
    // Paint shows under the light that is there, lifted a little so that it reads in the dark.
    vec4 old = materials[s.material];
    vec3 repainted = radiance / (1.0 + old.a) / max(old.rgb, 0.02) * frame.cursorColour;
    shown = frame.cursorOp == PAINT ? mix(toScreen(repainted, fill), srgb(frame.cursorColour), 0.25) : mix(shown, vec3(1), 0.24);
  }
  // Half a level of noise hides banding. Black stays black.
  float dither = (float(pcg(uint(i) * 747796405u) >> 8) * exp2(-24.0) - 0.5) * (0.99 / 255.0);
  screen[i] = packUnorm4x8(vec4(shown + dither, 1));
}
