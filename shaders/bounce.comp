#version 460
// Sends one ray on from each pixel's spot. Where the cache knows the light at its end, that is the
// pixel's bounce light. Any other path is queued for the follow pass, with a few that refresh the cache.
#include "path.glsl"
#define CACHE_BINDING 10
#include "cache.glsl"

layout(std430, binding = 11) buffer Places { uvec4 places[]; };
layout(std430, binding = 12) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 13) writeonly buffer Queue { uvec4 queue[]; };

void main() {
  if (!inPicture(thisPixel() * push.sparse)) return;
  int i = indexOf(litPixel(thisPixel()));
  uvec4 place = places[i], texel = texels[i];
  if ((place.w & SPOT_FOUND) == 0u) return;
  seedRandom(uint(i), 3u);
  Spot from = unpackSpot(place.xy, place.w, unpackFraction(texel.x), texel.y), spot;
  Leg leg = scatter(from, evenPair(alongCurve(thisPixel())));
  uint material;
  bool goesOn = travel(leg, spot, material) && frame.bounces > 0u && leg.carried != vec3(0);

  vec3 bounced = vec3(0);
  if (CACHED && goesOn && !isGlossy(spot)) {
    vec4 known = recallLight(cacheKey(spot));
    if (known.a >= float(CACHE_LEAST)) {
      // The cache's mean is quieter than a path, so a path that refreshes it gives the pixel nothing.
      bounced = leg.carried * known.rgb;
      leg.carried = vec3(0);
      goesOn = random() < push.refresh;
    }
  }
  if (goesOn) {
    queue[atomicAdd(queued, 1u)] = uvec4(packCell(spot.cell, material), packFraction(spot.frac), i);
    places[i] = uvec4(packShared(leg.carried, random()), SHINE ? packDirection(leg.ray.dir) : 0u, place.z, spot.face | place.w & (SPOT_FOUND | SPOT_SPLIT) | spot.medium << SPOT_MEDIUM_SHIFT);
  }
  // What the ray met is direct light too, but is as noisy as bounce light, and is filtered with that.
  vec3 direct = unpackShared(texel.z);
  if (DEBUG && frame.view == VIEW_DIRECT) direct += leg.gathered;
  if (DEBUG && frame.view <= VIEW_INDIRECT) leg.gathered = vec3(0);
  if (DEBUG && frame.view == VIEW_CACHE) direct = recallLight(cacheKey(from)).rgb;
  texels[i].xyz = uvec3(DEBUG ? packShared(direct, random()) : texel.z, packShared(leg.gathered + bounced, random()), 1u);
  countRays();
}
