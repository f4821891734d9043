#version 460
// Follows the queued paths to their ends. The pass takes as long as its slowest path, so a ray for the cache that skims very far is dropped.
#define MAX_STEPS (THINNED ? 192u : CACHED ? 512u : 4096u)
#define MAX_FACES (OPTICS ? 48 : THINNED ? 5 : 12)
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

// A Path is at a spot or, if it has not bounced, on the leg before that.
struct Path {
  Spot spot;
  Leg leg;
  vec3 sum, carried;
  uint pixel, bounce, bounces;
};

Path pathOf(uvec4 request) {
  uint i = request.w & REQUEST_PIXEL;
  seedRandom(i, 4u);
  // The bounce pass queues only spots that are Lambertian and in air.
  Ray ray = Ray(unpackCell(request.xy), unpackFraction(request.z), SHINE ? unpackDirection(places[i].y) : vec3(0));
  Spot spot = spotAt(ray.cell, ray.frac, faceOf(request), 0u, ray.dir, Lobes(vec3(1), vec3(0), vec3(0), vec3(0), 0.0, 1.0));
  Leg leg = unpackLeg(ray, GLASS && (request.w & REQUEST_IN_MEDIUM) != 0u ? voxelAt(ray.cell) : 0u, request.y >> 16);
  if (LIGHTS) setFaint(past[i]);
  return Path(spot, leg, vec3(0), vec3(1), i, uint(!isUnfinished(request)), frame.bounces + uint(OPTICS && faceOf(request) == SEEN_THROUGH));
}

// goOn lights a path's spot and takes it to the next. It reports whether the path goes on from there.
bool goOn(inout Path p) {
  if (!SHINE || p.bounce > 0u) {
    Reservoir reservoir = EMPTY_RESERVOIR;
    if (LIGHTS) {
      Pick pick = pickLight(p.spot, random());
      for (uint n = 0u; n < OFFERS; n++) offer(reservoir, pick, p.spot);
    }
    p.sum += p.carried * directLight(p.spot, drawFrom(reservoir, OFFERS), randomPair(), true);
    p.leg = scatter(p.spot, randomPair());
  }
  uint material;
  bool found = travel(p.leg, p.spot, material);
  p.sum += p.carried * p.leg.gathered;
  p.carried *= p.leg.carried;
  float survival = min(greatest(p.carried) / ROULETTE, 1.0);
  p.carried /= max(survival, 1e-9);
  if (inCloud(p.spot) && frame.bounces > 0u && p.bounces < MOST_SCATTERINGS) p.bounces++;
  return found && p.bounce++ < p.bounces && random() < survival;
}

// With no GPU, a thread whose path has ended starts its next at once, so it does not idle while its neighbours' go on.
void main() {
  hopeful = isOutdoors(push.seed);
  Path path;
  bool going = false;
  for (uint ticket = firstTicket(); ticket < queued; ticket = going ? ticket : nextTicket(ticket)) {
    if (!going) path = pathOf(queue[ticket]);
    for (bool turn = true; turn; turn = going && !THRIFTY) going = goOn(path);
    if (!going) places[path.pixel].y = packShared(path.sum, random());
  }
  countRays();
}
