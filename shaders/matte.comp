#version 460
// Takes the sky out from behind the world, and keeps the mean share of each pixel that the world covers.
#include "frame.glsl"
#include "surface.glsl"

layout(std430, binding = 1) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 2) buffer Colours { vec4 colours[]; };
layout(std430, binding = 3) buffer Coverage { float coverage[]; };

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  float covered = float(unpackSurface(hits[i]).kind != SKY);
  colours[i].rgb *= covered;
  coverage[i] = push.samples == 0u ? covered : mix(coverage[i], covered, 1.0 / float(push.samples + 1u));
}
