#version 460
// Finds whether the wind reaches the water that each workgroup of a thinned picture sees, if it sees any.
#include "frame.glsl"
#include "random.glsl"
#include "walk.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"
#include "shelter.glsl"
#define NEWS_BINDING 9
#include "sparse.glsl"

layout(std430, binding = 8) readonly buffer Hits { uvec4 hits[]; };

void main() {
  if (!inPicture(thisPixel()) || frame.wind.slope == 0.0) return;
  ivec2 corner = thisPixel() * 8;
  ivec3 water = ivec3(-1);
  [[unroll]] for (int n = 0; n < 8; n++) {
    ivec2 pixel = min(corner + ivec2(n, 3 * n + 1 & 7), push.traced - 1);
    Surface s = unpackSurface(hits[pixel.y * push.traced.x + pixel.x]);
    if (s.kind == SOLID && (materials[s.material].traits & TRAIT_WATER) != 0u) water = s.cell;
  }
  if (water.x < 0) return;
  seedRandom(uint(indexOf(thisPixel())), 1u);
  // The eye may be under it.
  vec3 up = upAtCell(water);
  Walk w = beginWalk(Ray(water, vec3(0.5), up), reciprocal(up));
  bool open = advance(w, SHELTER_REACH, WANTED_BY_LIGHT, TO_AIR) == SOLID && isOpen(clamp((w.cell ^ w.flip) + ivec3(ROUND ? round(2.0 * up) : vec3(0)), 0, WINDOW_LAST));
  atomicOr(news[newsOf(corner, push.seed)], (WATER_FOUND | (open ? WATER_OPEN : 0u)) << waterNewsShift(corner));
}
