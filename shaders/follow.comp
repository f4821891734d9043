#version 460
// Follows the queued paths to their ends, and teaches the cache what they found.
// The pass takes as long as its slowest path, so a ray for the cache that skims far over the ground is dropped.
#define MAX_STEPS (CACHED ? 48u : 4096u)
#include "path.glsl"
#define CACHE_BINDING 10
#include "cache.glsl"

layout(std430, binding = 11) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 12) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 13) readonly buffer Queue { uvec4 queue[]; };
layout(std430, binding = 14) readonly buffer Past { uvec4 past[]; };

const uint OFFERS = THRIFTY ? 2u : 3u;

// A path that carries less than this may be ended, and the survivors made up for it.
// Under a sky the later bounces add little.
#define ROULETTE (CACHED && SKY_LIT ? 1.0 : 0.5)

// lightFrom follows a path from a spot or, if it is unfinished, from the leg before that.
vec3 lightFrom(Spot spot, Leg leg, bool unfinished) {
  vec3 sum = vec3(0), carried = vec3(1);
  bool going = true;
  for (uint bounce = unfinished ? 0u : 1u; going; bounce++) {
    if (!SHINE || bounce > 0u) {
      Reservoir reservoir = EMPTY_RESERVOIR;
      if (LIGHTS) {
        Pick pick = pickLight(spot, random());
        for (uint n = 0u; n < OFFERS; n++) offer(reservoir, pick, spot);
      }
      sum += carried * directLight(spot, drawFrom(reservoir, OFFERS), randomPair(), true);
      leg = scatter(spot, randomPair());
    }
    uint material;
    bool goesOn = travel(leg, spot, material);
    sum += carried * leg.gathered;
    carried *= leg.carried;
    float survival = min(greatest(carried) / ROULETTE, 1.0);
    going = goesOn && bounce < frame.bounces && random() < survival;
    carried /= max(survival, 1e-9);
  }
  return sum;
}

void main() {
  // Workgroups are counted down the columns, so that any band of rows has its share of a short queue.
  uint rows = uint((push.height + push.sparse - 1) / push.sparse + 7) / 8u;
  uint ticket = (gl_WorkGroupID.x * rows + gl_WorkGroupID.y + push.firstRow / 8u) * 64u + gl_LocalInvocationIndex;
  if (ticket >= queued) return;
  uvec4 request = queue[ticket], place = places[request.w];
  seedRandom(request.w, 4u);
  // The bounce pass queues only spots that are Lambertian and in air.
  bool unfinished = SHINE && (place.w & SPOT_UNFINISHED) != 0u;
  Ray ray = Ray(unpackCell(request.xy), unpackFraction(request.z), SHINE ? unpackDirection(place.y) : vec3(0));
  Spot spot = spotAt(ray.cell, ray.frac, place.w & 7u, 0u, ray.dir, Lobes(vec3(1), vec3(0), vec3(0), vec3(0), 0.0, 1.0));
  Leg leg = unpackLeg(ray, GLASS && (place.w & SPOT_IN_MEDIUM) != 0u ? voxelAt(ray.cell) : 0u, request.y >> 16);
  if (LIGHTS) setFaint(past[request.w]);
  vec3 light = lightFrom(spot, leg, unfinished);
  if (CACHED && !(unfinished && request.y >> 26 != 0u)) learnLight(cacheKey(ray.cell, place.w & 7u, unfinished ? CACHE_BEYOND : 0u), light);
  if (place.x != 0u) texels[request.w].y = packShared(unpackShared(texels[request.w].y) + unpackShared(place.x) * light, random());
  countRays();
}
