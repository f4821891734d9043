#version 460
// Adds a sample to two running means: the plain one, which converges to the true
// picture, and the light's history, which follows surfaces as the camera moves.
#include "frame.glsl"
#include "surface.glsl"
#include "texel.glsl"
#include "sky.glsl"
#define MATERIALS_BINDING 1
#include "material.glsl"

// The first sample after a change has no jitter, and its hits are the guide. The
// other buffer then holds the last frame's guide, and later each jittered sample.
layout(constant_id = 0) const bool FIRST = true;

layout(std430, binding = 2) readonly buffer Guide { uvec4 guide[]; };
layout(std430, binding = 3) readonly buffer Other { uvec4 other[]; };
layout(std430, binding = 4) readonly buffer Samples { uvec2 samples[]; };
layout(std430, binding = 5) readonly buffer Past { uvec2 past[]; };
layout(std430, binding = 6) readonly buffer Filtered { uvec2 filtered[]; }; // of an earlier sample
layout(std430, binding = 7) buffer History { uvec2 history[]; }; // light, and samples in it
layout(std430, binding = 8) buffer Mean { vec4 mean[]; };
layout(std430, binding = 9) buffer Coats { uvec4 coats[]; };     // means of the colour that filtered light falls on, and of all other radiance
layout(std430, binding = 10) writeonly buffer Texels { uvec2 texels[]; };

// Samples. Half floats cannot take a smaller step than 1 in this many.
const float MAX_COUNT = 250.0;

// Samples of history that survive near an edit: few, so that its light shows at once.
const float EDIT_HISTORY = 2.0;

// A sample may be this many times the light so far. That keeps sparks out of the
// history; the plain mean takes them whole, and so stays unbiased.
const float SPARK = 96.0;

// recall finds the surface in the last frame and returns its history there.
vec4 recall(Surface s, Ray ray) {
  vec3 offset = fromEye(ray, s.distance) + frame.pastOffset;
  float depth = push.parallel == 0.0 ? dot(offset, frame.pastForward) : 1.0;
  if (frame.maxHistory == 0.0 || depth <= 0.0) return vec4(0);
  ivec2 size = ivec2(frame.pastWidth, frame.pastHeight);
  vec2 at = (vec2(dot(offset, frame.pastRight), -dot(offset, frame.pastUp)) / depth + 1.0) * 0.5 * vec2(size) - 0.5;
  float slack = 0.5 + 2.0 * voxelsPerPixel(s.distance) * max(float(push.height) / float(size.y), 1.0);
  vec4 sum = vec4(0);
  float total = 0.0;
  for (int i = 0; i < 4; i++) {
    ivec2 tap = ivec2(floor(at)) + ivec2(i & 1, i >> 1);
    if (any(greaterThanEqual(uvec2(tap), uvec2(size)))) continue;
    Surface then = unpackSurface(other[tap.y * size.x + tap.x]);
    if (then.kind != SOLID || then.face != s.face || float(abs(planeOf(then) - planeOf(s))) > slack) continue;
    vec2 near = 1.001 - abs(vec2(tap) - at);
    vec4 light = unpackHalves(past[tap.y * size.x + tap.x]);
    sum += vec4(light.rgb, 1) * light.a * near.x * near.y;
    total += near.x * near.y;
  }
  if (sum.a <= 0.0) return vec4(0);
  bool edited = inBox(s.cell, frame.editMin, frame.editMax);
  return vec4(sum.rgb / sum.a, min(sum.a / total, edited ? min(EDIT_HISTORY, frame.maxHistory) : frame.maxHistory));
}

// lightBeside returns the filtered light of a neighbour that sees a face, or the fallback.
vec3 lightBeside(ivec2 pixel, uint face, vec3 fallback) {
  ivec2 towards = ivec2(sign(push.jitter));
  vec4 sum = vec4(0);
  for (int n = 0; n < 9 && (n < 4 || sum.a == 0.0); n++) {
    // The pixels on the sample's own side come first.
    ivec2 at = pixel + towards * (n < 4 ? ivec2(n & 1, n >> 1) : n < 7 ? ivec2(-1, n - 5) : ivec2(n - 7, -1));
    if (!inPicture(at)) continue;
    Texel t = unpackTexel(filtered[indexOf(at)]);
    if (t.face == face && t.count > 0.0) sum += vec4(t.light, 1);
  }
  return sum.a > 0.0 ? sum.rgb / sum.a : fallback;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  Ray ray = rayThrough(pixel, push.jitter);
  Surface centre = unpackSurface(guide[i]), s = FIRST ? centre : unpackSurface(other[i]);
  bool lit = push.sparse == 1 || pixel == litPixel(pixel / push.sparse);
  vec3 light = lit ? unpackHalves(samples[i]).rgb : vec3(0);

  vec4 material = s.kind == SOLID ? materials[s.material] : vec4(0);
  vec3 colour = material.rgb, glow = emitted(material);
  if (s.kind == SKY) glow = skySeen(ray.dir);

  vec4 known = vec4(0);
  if (centre.kind == SOLID) known = FIRST ? recall(centre, ray) : unpackHalves(history[i]);
  bool onGuide = centre.kind == SOLID && s.kind == SOLID && s.face == centre.face;
  if (lit && onGuide) {
    float ceiling = known.a >= 4.0 ? SPARK * luminance(known.rgb) + 0.02 : MAX_HALF;
    known.a = min(known.a + 1.0, MAX_COUNT);
    known.rgb = mix(known.rgb, light * min(ceiling / max(luminance(light), 1e-9), 1.0), 1.0 / known.a);
  }
  history[i] = packHalves(known);
  texels[i] = packTexel(Texel(known.rgb, planeOf(centre), centre.kind == SOLID ? centre.face : NO_FACE, known.a, voxelsPerPixel(centre.distance)));

  vec3 radiance = colour * light + glow;
  if (!FIRST) {
    // A sample that falls across an edge cannot share this pixel's light. Lighting it from beside smooths the edge.
    if (!onGuide && s.kind == SOLID && frame.plain < 1.0) {
      glow += colour * lightBeside(pixel, s.face, light);
      colour = vec3(0);
    }
    float share = 1.0 / float(push.samples + 1u), coatShare = max(share, 1.0 / MAX_COUNT);
    radiance = mix(mean[i].rgb, radiance, share);
    colour = mix(unpackHalves(coats[i].xy).rgb, colour, coatShare);
    glow = mix(unpackHalves(coats[i].zw).rgb, glow, coatShare);
  }
  mean[i] = vec4(radiance, 1);
  coats[i] = uvec4(packHalves(vec4(colour, 0)), packHalves(vec4(glow, 0)));
}
