#version 460
// Shares out the sample that is about to join the picture among emission, direct and indirect light. push.share is its weight.
#include "frame.glsl"

layout(std430, binding = 1) readonly buffer Colours { vec4 colours[]; };
layout(std430, binding = 2) readonly buffer Shares { uvec4 shares[]; };
layout(std430, binding = 3) buffer Emission { vec4 emission[]; }; // sums, not means
layout(std430, binding = 4) buffer Direct { vec4 direct[]; };
layout(std430, binding = 5) buffer Indirect { vec4 indirect[]; };

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  mat2x3 share = transpose(mat3x2(unpackUnorm2x16(shares[i].x), unpackUnorm2x16(shares[i].y), unpackUnorm2x16(shares[i].z)));
  vec3 light = colours[i].rgb * push.share;
  bool first = push.samples == 0u;
  emission[i] = (first ? vec4(0) : emission[i]) + vec4(light * share[0], 0);
  direct[i] = (first ? vec4(0) : direct[i]) + vec4(light * max(1.0 - share[0] - share[1], 0.0), 0);
  indirect[i] = (first ? vec4(0) : indirect[i]) + vec4(light * share[1], 0);
}
