#version 460
// Follows the queued paths to their ends. The pass takes as long as its slowest path, so a ray for the cache that skims very far is dropped.
#define MAX_STEPS (CACHED ? 512u : 4096u)
#define MAY_BE_FLEXIBLE
#include "path.glsl"
#define QUEUE_BINDING 10
#include "queue.glsl"

layout(std430, binding = 12) readonly buffer Past { uvec4 past[]; };

#define OFFERS (THRIFTY ? 2u : 3u)

// A path that carries less than this may be ended, and the survivors made up for it.
// Under a sky the later bounces add little.
#define ROULETTE (CACHED && SKY_LIT ? 1.0 : 0.5)

// The times that clouds may scatter a path, beside its bounces. A white one 16 free ways across loses a hundredth of its light to this.
const uint MOST_SCATTERINGS = 200u;

// lightFrom follows a path up to so many bounces, from a spot or, if it is unfinished, from the leg before that.
vec3 lightFrom(Spot spot, Leg leg, bool unfinished, uint bounces) {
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
    if (inCloud(spot) && frame.bounces > 0u && bounces < MOST_SCATTERINGS) bounces++;
    going = goesOn && bounce < bounces && random() < survival;
    carried /= max(survival, 1e-9);
  }
  return sum;
}

void follow(uvec4 request) {
  uint i = request.w & REQUEST_PIXEL;
  seedRandom(i, 4u);
  // The bounce pass queues only spots that are Lambertian and in air.
  Ray ray = Ray(unpackCell(request.xy), unpackFraction(request.z), SHINE ? unpackDirection(places[i].y) : vec3(0));
  Spot spot = spotAt(ray.cell, ray.frac, faceOf(request), 0u, ray.dir, Lobes(vec3(1), vec3(0), vec3(0), vec3(0), 0.0, 1.0));
  Leg leg = unpackLeg(ray, GLASS && (request.w & REQUEST_IN_MEDIUM) != 0u ? voxelAt(ray.cell) : 0u, request.y >> 16);
  if (LIGHTS) setFaint(past[i]);
  vec3 light = lightFrom(spot, leg, isUnfinished(request), frame.bounces + uint(OPTICS && faceOf(request) == SEEN_THROUGH));
  places[i].y = packShared(light, random());
}

void main() {
  hopeful = isOutdoors(push.seed);
  for (uint ticket = firstTicket(); ticket < queued; ticket = nextTicket(ticket)) follow(queue[ticket]);
  countRays();
}
