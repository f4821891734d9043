#version 460
// Lights the air of every pixel and puts it before that pixel, for the picture that is not denoised.
#include "air_trace.glsl"

layout(std430, binding = 10) readonly buffer Sights { uvec4 sights[]; };
layout(std430, binding = 11) buffer Coats { Coat coats[]; };

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  seedRandom(uint(i), 9u);
  Ray ray = rayThrough(pixel, push.jitter);
  Sight sight = unpackSight(sights[i]);
  coats[i] = throughAir(coats[i], 0u, ray, sight, lightInAir(ray, sight, alongCurve(pixel)));
  countRays();
}
