#version 460
// Sends one ray on from each pixel's spot. Where the cache knows the light at its end, that is the
// pixel's bounce light. Any other path is queued for the follow pass, with a few that refresh the cache.
#define MAX_STEPS (THINNED ? 192u : CACHED ? 512u : 4096u)
#define MAY_BE_FLEXIBLE
#include "path.glsl"
#define CACHE_BINDING 10
#include "cache.glsl"
#define QUEUE_BINDING 11
#include "queue.glsl"
#define NEWS_BINDING 14
#include "sparse.glsl"

layout(std430, binding = 13) buffer Texels { uvec4 texels[]; };

// ambient is the stylised look's bounce light: one colour from above and one from below, less what near rock hides.
vec3 ambient(inout Leg leg) {
  rays++;
  Walk w = beginWalk(leg.ray, reciprocal(leg.ray.dir));
  w.medium = leg.medium;
  bool hidden = advanceIn(w, frame.finish.occlusionReach, WANTED_BY_LIGHT, TO_SOLID) == SOLID && materialAt(w) != 0u;
  if (hidden) leg.gathered = leg.carried * emitted(materialAt(w)) * nearShare(walked(w) * walked(w), leg.claim * nearOf(w));
  float open = hidden ? smoothstep(0.0, frame.finish.occlusionReach, walked(w)) : 1.0;
  return leg.carried * open * mix(frame.finish.groundAmbient, frame.finish.skyAmbient, 0.5 + 0.5 * riseOf(leg.ray.dir, leg.ray.cell));
}

// startAt starts a pixel's leg. On frosted glass that may be the eye's own going on, and then the spot's face is SEEN_THROUGH.
Leg startAt(inout Spot s, uint material, vec2 u, out vec3 inside) {
  inside = vec3(0);
  vec3 share = emerge(s, material, inside);
  Lobes l;
  if (OPTICS && frostAt(s, material, l)) {
    Leg leg = Leg(Ray(s.cell, s.frac, -s.toEye), s.medium, 1.0 / max(allOf(l), 1e-9), vec3(0), 0.0, MIRROR_CLAIM, false);
    if (meet(leg, Surface(s.cell - normalOf(s.face), material, 0.0, s.face, SOLID, 0u, 0u, false, vec3(0))) != BY_ROUGH) {
      s.face = SEEN_THROUGH;
      return leg;
    }
    share = leg.carried * (l.diffuse + l.glossy);
  }
  Leg leg = scatter(s, u);
  leg.carried *= share;
  return leg;
}

void main() {
  int round = thisRound();
  ivec2 pixel = litPixel(thisPixel(), round);
  if (!inPicture(thisPixel() * push.sparse) || !inPicture(pixel) || round >= roundsAt(pixel).y) return;
  int i = indexOf(pixel);
  uvec4 place = places[i];
  if ((place.w & SPOT_FOUND) == 0u) return;
  uvec2 seen = texels[i].zy;
  hopeful = isOutdoors(push.seed);
  seedRandom(uint(i), 3u);
  Spot from = unpackSpot(place.xy, place.w, unpackFraction(seen.x), seen.y);
  vec3 inside;
  Leg leg = startAt(from, place.y >> 16, evenPair(alongCurve(thisPixel(), round)), inside);
  vec3 bounced = STYLISED ? ambient(leg) : vec3(0);

  // Glass and mirrors would double this kernel's registers, so a leg that starts in one or meets one is left unfinished.
  uint face = from.face;
  bool goesOn = !STYLISED && leg.carried != vec3(0), unfinished = GLASS && leg.medium != 0u || OPTICS && face == SEEN_THROUGH;
  if (goesOn && !unfinished) {
    float share;
    leg.medium = 0u;
    Surface s = walkOn(leg, share);
    if (s.kind == SKY) leg.gathered = leg.carried * skyLightAt(leg.ray.cell, leg.ray.dir);
    face = s.face, unfinished = SHINE && materials[s.material].finish != 0u;
    goesOn = s.kind == SOLID && (unfinished || frame.bounces > 0u);
    arrive(leg, s);
    if (s.kind == SOLID && !unfinished) {
      leg.gathered = leg.carried * share * emitted(s.material);
      leg.carried *= materials[s.material].colour;
    }
  }
  leg.gathered += inside;
  if (CACHED && goesOn && !(unfinished && leg.claim > 1.0)) {
    vec4 known = recallLight(cacheKey(leg.ray.cell, face, unfinished ? CACHE_BEYOND : 0u));
    if (known.a >= float(CACHE_LEAST)) {
      // The cache's mean is quieter than a path, so a path that refreshes it gives the pixel nothing.
      bounced = leg.carried * known.rgb;
      leg.carried = vec3(0);
      goesOn = random() < push.share;
    }
  }
  // What the ray met is direct light too, but is as noisy as bounce light, and is filtered with that.
  vec3 light = leg.gathered + bounced;
  if (DEBUG && frame.view == VIEW_INDIRECT) light = bounced;
  if (DEBUG && frame.view == VIEW_DIRECT) light = leg.gathered;
  if (DEBUG && frame.view == VIEW_CACHE) light = recallLight(cacheKey(from.cell, from.face, 0u)).rgb;
  if (DEBUG && (frame.view == VIEW_CACHE || frame.view == VIEW_DIRECT)) leg.carried = vec3(0);
  if (goesOn) {
    uint flags = face << REQUEST_FACE_SHIFT | (leg.medium != 0u ? REQUEST_IN_MEDIUM : 0u) | (unfinished ? REQUEST_UNFINISHED : 0u);
    queue[atomicAdd(queued, 1u)] = uvec4(packCell(leg.ray.cell, packProgress(leg)), packFraction(leg.ray.frac), uint(i) | flags);
    places[i].xy = uvec2(packShared(leg.carried, random()), SHINE ? packDirection(leg.ray.dir) : 0u);
  }
  texels[i].y = packShared(light, random());
  if (push.stride != 0) texels[i].z = packShared(leg.gathered, 0.5); // the part that is direct, for aov_split.comp
  countRays();
}
