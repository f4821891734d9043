#version 460
// Turns radiance into the bytes on screen: lens, exposure, grade, cursor, selection and dither.
#include "frame.glsl"
#include "walk.glsl" // here its mirror holds the marks, not the world
#define MATERIALS_BINDING 7
#include "material.glsl"
#define METER_BINDING 10
#define METER_ACCESS readonly
#include "meter.glsl"
#define LENS_BINDING 11
#define LENS_ACCESS readonly
#include "lens.glsl"
#define BLOOM_BINDING 12
#define BLOOM_ACCESS readonly
#include "bloom.glsl"
#define LUT_BINDING 13
#include "grade.glsl"
#include "scopes.glsl"
#define BEHIND_BINDING 15
#define BEHIND_ACCESS readonly
#include "backdrop.glsl"

layout(std430, binding = 8) readonly buffer Picture { vec4 picture[]; };
layout(std430, binding = 9) readonly buffer Guide { uvec4 guide[]; };
layout(std430, binding = 14) writeonly buffer Screen { uint screen[]; };

bool isRock(Surface s) { return s.kind == SOLID || s.kind == SECTION; }

#include "cursor.glsl"
#include "aids.glsl"
#include "ghosts.glsl"

// toScreen takes radiance, and a fill light that is already exposed.
vec3 toScreen(vec3 radiance, vec3 fill, ivec2 pixel) {
  if (frame.view == VIEW_LIT || frame.view >= VIEW_DIRECT && frame.view <= VIEW_CACHE) {
    vec2 uv = (vec2(pixel) + 0.5) / vec2(push.width, push.height);
    vec3 light = exposed(BLOOMED ? bloomed(radiance, uv) : radiance, uv), colour = graded(light + fill);
    float behind = BACKDROP && frame.studio.showsBackdrop != 0u ? min(behinds[indexOf(pixel)].mean, 1.0) : 0.0;
    // A backdrop that is meant to be white is not burnt out.
    vec3 judged = behind > 0.5 ? vec3(0.5) : colour;
    if (behind > 0.0) colour = srgb(onBackdrop(fromSrgb(colour), fromSrgb(graded(exposed(frame.studio.level, uv))), behind, uv.y));
    vec3 shown = SCOPED && frame.grade.falseColour != 0u ? falseColour(light) : colour;
    return SCOPED && frame.grade.clipping != 0u ? withWarnings(shown, judged, pixel) : shown;
  }
  if (frame.view == VIEW_DEPTH) return radiance.r > 0.0 ? 1.0 - log2(1.0 + radiance / 16.0) / 8.0 : vec3(0);
  return srgb(radiance);
}

// sharpened steepens edges, but never past what the four neighbours span, so it makes no halo.
vec3 sharpened(ivec2 pixel) {
  vec3 centre = picture[indexOf(pixel)].rgb, least = centre, most = centre, sum = vec3(0);
  for (int n = 0; n < 4; n++) {
    ivec2 at = clamp(pixel + (n < 2 ? ivec2(2 * n - 1, 0) : ivec2(0, 2 * n - 5)), ivec2(0), ivec2(push.width, push.height) - 1);
    vec3 tap = picture[indexOf(at)].rgb;
    least = min(least, tap), most = max(most, tap), sum += sqrt(max(tap, 0.0));
  }
  // In square roots, so that a lamp beside a pixel does not turn it black.
  vec3 root = sqrt(max(centre, 0.0));
  root = max(root + frame.grade.sharpen * (root - 0.25 * sum), 0.0);
  return clamp(root * root, least, most);
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  vec3 radiance = SHARPENED ? sharpened(pixel) : picture[i].rgb, fill = vec3(0);
  if (LENS_BLUR) radiance = focused(radiance, pixel);
  Surface s = unpackSurface(CURSOR || AIDS ? guide[tracedIndex(pixel)] : uvec4(0));
  if (s.material == GROUND) s.kind = SKY; // no tool or aid takes it for voxels
  Ray ray = rayThrough(pixel, vec2(0));
  if (AIDS && s.kind == SOLID) fill = frame.workLight * materials[s.material].colour * flatShading(vec3(normalOf(s.face)), ray.dir);
  vec3 shown = toScreen(radiance, fill, pixel);
  bool ghosts = AIDS && MARKED && (frame.dim & 2u) != 0u;
  if (ghosts) shown = paled(shown);
  if (AIDS) shown = withGround(withDimming(shown, s), s, ray);
  if (AIDS && isRock(s)) shown = withAids(shown, s, ray);
  if (ghosts && frame.view != VIEW_XRAY) shown = withGhosts(shown, s, ray);
  if (CURSOR && frame.cursorOp <= ERASE) {
    shown = withCursor(shown, s, ray);
  } else if (CURSOR && isRock(s) && inCursor(s.cell - frame.cursorCell)) {
    // Paint shows under the light that is there, lifted a little so that it reads in the dark.
    Material old = materials[s.material];
    vec3 repainted = radiance / (1.0 + old.emission) / max(old.colour, 0.02) * frame.cursorColour;
    shown = frame.cursorOp == PAINT ? mix(toScreen(repainted, fill, pixel), srgb(frame.cursorColour), 0.25) : mix(shown, vec3(1), 0.24);
  }
  // Half a level of noise hides banding. Black stays black.
  float dither = DITHERED ? (unit(pcg(uint(i) * 747796405u)) - 0.5) * (0.99 / 255.0) : 0.0;
  screen[i] = packUnorm4x8(vec4(shown + dither, 1));
}
