#version 460
// The walk alone, for `karst bench`: a primary ray and then diffuse bounces, with no light and no materials.
#include "path.glsl"

layout(std430, binding = 10) writeonly buffer Ends { uvec4 ends[]; };

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  seedRandom(uint(indexOf(pixel)), 5u);
  Leg leg = Leg(rayThrough(pixel, vec2(0)), 0u, vec3(1), vec3(0), 0.0, 1.0, false);
  for (uint bounce = 0u; bounce <= push.samples; bounce++) {
    rays++;
    Walk w = beginWalk(leg.ray, reciprocal(leg.ray.dir));
    if (advance(w, FAR, WANTED_BY_LIGHT, TO_SOLID) != SOLID) break;
    Surface s = surfaceOf(w, SKY);
    arrive(leg, s);
    leg.ray.dir = aboutNormal(vec3(normalOf(s.face)), randomPair());
  }
  ends[indexOf(pixel)].xy = uvec2(floatBitsToUint(leg.span), rays);
  countRays();
}
