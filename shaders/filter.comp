#version 460
// One round of an a-trous filter over the light. It mixes only faces that point
// the same way and lie near one plane, and reaches less far as samples build up.
#include "frame.glsl"
#include "texel.glsl"

layout(std430, binding = 1) readonly buffer From { uvec2 from[]; };
layout(std430, binding = 2) writeonly buffer To { uvec2 to[]; };

// Samples times square pixels at which a tap's weight is halved.
const float REACH = 1500.0;

// How firmly a difference in brightness counts as an edge, for one sample and one pixel of stride.
const float EDGE = 0.16;

// In the first round, the brightest of four or more taps may be only this many times the next.
// A lone spark would otherwise spread into a blotch.
const float SPARK = 8.0;

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  uvec2 packed = from[indexOf(pixel)];
  Texel centre = unpackTexel(packed);
  if (centre.face != NO_FACE) {
    float stride = float(push.stride), brightness = luminance(centre.light);
    float trust = REACH / (REACH + centre.count * stride * stride);
    float perPlane = 1.0 / (1.5 + centre.footprint * stride), edge = EDGE * sqrt(centre.count) * stride;
    float total = centre.count > 0.0 ? 1.0 : 0.0;
    vec3 sum = centre.light * total, brightest = sum;
    float most = brightness, next = 0.0, taps = total;
    for (int n = 0; n < 9; n++) {
      ivec2 offset = ivec2(n % 3 - 1, n / 3 - 1), at = pixel + offset * push.stride;
      if (n == 4 || !inPicture(at)) continue;
      Texel tap = unpackTexel(from[indexOf(at)]);
      if (tap.face != centre.face || tap.count == 0.0) continue;
      float other = luminance(tap.light);
      float apart = float(abs(tap.plane - centre.plane)) * perPlane + edge * abs(other - brightness) / (other + brightness + 1e-7);
      float weight = (n % 2 == 1 ? 0.75 : 0.55) * trust * exp(-min(apart, 12.0));
      sum += tap.light * weight;
      total += weight;
      taps++;
      next = max(next, min(other, most));
      if (other > most) most = other, brightest = tap.light * weight;
    }
    if (push.stride == 1 && taps >= 4.0 && next > 0.0 && most > SPARK * next) sum -= brightest * (1.0 - SPARK * next / most);
    // A pixel that had no sample of its own now has its neighbours'.
    if (total > 0.0) packed = uvec2(packShared(sum / total), centre.count > 0.0 ? packed.y : packed.y | 1u << 19);
  }
  to[indexOf(pixel)] = packed;
}
