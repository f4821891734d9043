#version 460
// Puts the air before each pixel, with its own exact opacity and the light of the cells around it.
#include "frame.glsl"
#include "surface.glsl"
#include "texel.glsl"
#include "sky.glsl"
#include "air.glsl"

layout(std430, binding = 1) readonly buffer Sights { uvec4 sights[]; };
layout(std430, binding = 2) readonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 3) buffer Coats { Coat coats[]; };
#define CELLS_BINDING 4
#include "air_cells.glsl"

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  Sight sight = unpackSight(sights[i]);
  coats[i] = throughAir(coats[i], SHINE ? texels[i].w : 0u, rayThrough(pixel, push.jitter), sight, airLightAt(pixel, sight));
}
