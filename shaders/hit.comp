#version 460
// Finds what each pixel sees.
#include "frame.glsl"
#include "walk.glsl"

layout(constant_id = 2) const bool BURIED = false; // the eye is inside rock

layout(std430, binding = 7) writeonly buffer Hits { uvec4 hits[]; };

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  vec3 dir = directionThrough(pixel, push.jitter);
  hits[indexOf(pixel)] = packSurface(see(Ray(push.eyeCell, push.eyeFrac, dir), reciprocal(dir), BURIED));
}
