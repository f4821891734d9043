#version 460
// Follows the queued paths to their ends, and teaches the cache what they found.
// The pass takes as long as its slowest path, so a ray for the cache that skims far over the ground is dropped.
#define MAX_STEPS (CACHED ? 64u : 4096u)
#include "path.glsl"
#define CACHE_BINDING 10
#include "cache.glsl"

layout(std430, binding = 11) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 12) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 13) readonly buffer Queue { uvec4 queue[]; };
layout(std430, binding = 14) readonly buffer Past { uvec4 past[]; };

const uint OFFERS = THRIFTY ? 2u : 3u;

// A path that carries less than this may be ended, and the survivors made up for it.
const float ROULETTE = 0.5;

vec3 lightAt(Spot spot) {
  vec3 sum = vec3(0), carried = vec3(1);
  bool going = true;
  for (uint bounce = 1u; going; bounce++) {
    Reservoir reservoir = EMPTY_RESERVOIR;
    if (LIGHTS) {
      Pick pick = pickLight(spot, random());
      for (uint n = 0u; n < OFFERS; n++) offer(reservoir, pick, spot);
    }
    sum += carried * directLight(spot, drawFrom(reservoir, OFFERS), randomPair(), true);

    Leg leg = scatter(spot, randomPair());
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
  Spot spot = unpackSpot(request.xy, place.w, unpackFraction(request.z), place.y);
  spot.normal = vec3(normalOf(spot.face)); // the flags have the pixel's own
  if (LIGHTS) setFaint(past[request.w]);
  vec3 light = lightAt(spot);
  if (CACHED && !isGlossy(spot)) learnLight(cacheKey(spot), light);
  if (place.x != 0u) texels[request.w].y = packShared(unpackShared(texels[request.w].y) + unpackShared(place.x) * light, random());
  countRays();
}
