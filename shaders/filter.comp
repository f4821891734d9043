#version 460
// One round of an a-trous filter over direct and bounce light. It mixes only faces that point the
// same way and lie near one plane with no wall between, and of those only light that differs by no more than its noise.
#include "frame.glsl"
#include "texel.glsl"

layout(std430, binding = 1) readonly buffer From { uvec4 from[]; };
layout(std430, binding = 2) writeonly buffer To { uvec4 to[]; };

// Samples times square pixels at which a tap's weight is halved, for direct and for bounce light.
const vec2 REACH = vec2(400.0, 3000.0);

// Variances by which two texels may differ before they stop mixing.
const vec2 TOLERANCE = vec2(24.0, 64.0);

// The widest stride, in pixels, at each class of gloss.
const int GLOSS_STRIDES[4] = int[](64, 8, 4, 2);

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  uvec4 packed = from[indexOf(pixel)];
  uint key = packed.w;
  Light centre = unpackTexel(packed);
  float stride = float(push.stride), perPlane = 1.0 / (1.0 + footprintOf(key) * stride);
  bool empty = centre.count == 0.0, mixes = push.stride <= GLOSS_STRIDES[glossOf(key)] * push.sparse;
  vec2 own = brightness(centre), trust = REACH / (REACH + centre.count * stride * stride), total = vec2(empty ? 0.0 : 1.0);
  Light sum = Light(centre.direct * total.x, centre.bounce * total.y, centre.variance * total, 1.0);
  [[unroll]] for (int n = 0; n < 8; n++) {
    uint open = 1u << KEY_OPEN_SHIFT + uint(n);
    if ((key & open) == 0u) continue; // as it is at the picture's edge
    uvec4 texel = from[indexOf(pixel + around(n) * push.stride)];
    // The next round goes twice as far, which is open if both halves are.
    key &= texel.w | ~open;
    if (!mixes || !alike(texel.w, key) || (texel.z & 255u) == 0u) continue;
    Light tap = unpackTexel(texel);
    // Both variances count, so a lone bright sample is spread and not just rejected, and no light is lost.
    vec2 apart = brightness(tap) - own;
    vec2 likeness = empty ? vec2(1) : max(1.0 - apart * apart / (TOLERANCE * (centre.variance + tap.variance) + 1e-30), 0.0);
    float near = around(n).x * around(n).y == 0 ? 0.75 : 0.55;
    vec2 weight = likeness * likeness * trust * near * exp2(-min(unlike(key, texel.w, perPlane), 16.0));
    sum = Light(sum.direct + tap.direct * weight.x, sum.bounce + tap.bounce * weight.y, sum.variance + tap.variance * weight * weight, 1.0);
    total += weight;
  }
  if (hasFace(key) && total.x > 0.0) {
    sum = Light(sum.direct / total.x, sum.bounce / total.y, sum.variance / (total * total), max(centre.count, 1.0));
    packed = packTexel(sum, key, 0x80040000u); // rounds to the nearest
  }
  to[indexOf(pixel)] = uvec4(packed.xyz, key);
}
