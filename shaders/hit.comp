#version 460
// Finds what each pixel sees.
#include "frame.glsl"
#include "walk.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"
#include "contour.glsl"
#include "see.glsl"

layout(std430, binding = 8) writeonly buffer Hits { uvec4 hits[]; };

void main() {
  ivec2 pixel = thisPixel();
  if (inPicture(pixel)) hits[indexOf(pixel)] = packSurface(see(rayThrough(pixel, push.jitter)));
}
