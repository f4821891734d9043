#version 460
// Sends one ray on from each pixel's spot. Where the cache knows the light at its end, that is the
// pixel's bounce light. Any other path is queued for the follow pass, with a few that refresh the cache.
#define MAX_STEPS (CACHED ? 128u : 4096u)
#include "path.glsl"
#define CACHE_BINDING 10
#include "cache.glsl"

layout(std430, binding = 11) buffer Places { uvec4 places[]; };
layout(std430, binding = 12) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 13) writeonly buffer Queue { uvec4 queue[]; };
layout(std430, binding = 14) readonly buffer Past { uvec4 past[]; };

// Only a moving picture rests, and none whose light has just changed.
const bool RESTS = MOVED;

// ambient is the stylised look's bounce light: one colour from above and one from below, less what near rock hides.
vec3 ambient(inout Leg leg) {
  rays++;
  Walk w = beginWalk(leg.ray, reciprocal(leg.ray.dir));
  w.medium = leg.medium;
  bool hidden = advanceIn(w, frame.finish.occlusionReach, WANTED_BY_LIGHT, TO_SOLID) == SOLID && materialAt(w) != 0u;
  if (hidden) leg.gathered = leg.carried * emitted(materialAt(w)) * nearShare(walked(w) * walked(w), leg.claim * nearOf(w));
  float open = hidden ? smoothstep(0.0, frame.finish.occlusionReach, walked(w)) : 1.0;
  return leg.carried * open * mix(frame.finish.groundAmbient, frame.finish.skyAmbient, 0.5 + 0.5 * leg.ray.dir.z);
}

// A history is settled once it has so many samples, and its bounce light's noise is this share of all its light.
const float SETTLED_COUNT = 8.0, SETTLED_NOISE = 0.26;

shared vec2 noises[64];

// restsOn returns the past texel whose bounce light a pixel of a moving picture may keep for this frame, or none.
// Where that light is settled, as in the open by day, a workgroup sends its rays only in one frame of four.
uvec4 restsOn(ivec2 pixel, uvec4 place, uint key) {
  uvec4 kept = uvec4(0);
  if ((push.seed + gl_WorkGroupID.x + 2u * gl_WorkGroupID.y) % 4u == 0u) return kept;
  if ((place.w & SPOT_FOUND) != 0u) {
    ivec2 size = ivec2(frame.pastWidth, frame.pastHeight), at = ivec2(inPast(fromEye(rayThrough(pixel, vec2(0)), uintBitsToFloat(place.z))) * vec2(size));
    for (int n = 0; n < 9 && kept.z == 0u; n++) {
      ivec2 tap = at + (ivec2(n % 3, n / 3) + 1) % 3 - 1;
      uvec4 then = within(tap, size) ? past[tap.y * size.x + tap.x] : uvec4(NO_FACE);
      if (alike(then.w, key) && unlike(key, then.w, 1.0 / (0.5 + 2.0 * footprintOf(key))) <= 1.0 && float(then.z & 255u) >= SETTLED_COUNT) kept = then;
    }
  }
  Light l = unpackTexel(kept);
  noises[gl_LocalInvocationIndex] = vec2(sqrt(l.variance.y), luminance(l.direct + l.bounce));
  barrier();
  vec2 sum = vec2(0);
  for (uint n = 0u; n < 64u; n += 3u) sum += noises[n];
  return sum.x < SETTLED_NOISE * sum.y ? kept : uvec4(0);
}

void main() {
  bool inside = inPicture(thisPixel() * push.sparse);
  int i = inside ? indexOf(litPixel(thisPixel())) : 0;
  uvec4 place = inside ? places[i] : uvec4(0), texel = texels[i], kept = RESTS ? restsOn(litPixel(thisPixel()), place, texel.w) : uvec4(0);
  if ((place.w & SPOT_FOUND) == 0u) return;
  if (kept.z != 0u) {
    texels[i].xyz = uvec3(texel.z, kept.y, TEXEL_KEPT);
    return;
  }
  seedRandom(uint(i), 3u);
  Spot from = unpackSpot(place.xy, place.w, unpackFraction(texel.x), texel.y);
  Leg leg = scatter(from, evenPair(alongCurve(thisPixel())));
  vec3 bounced = STYLISED ? ambient(leg) : vec3(0);

  // Glass and mirrors would double this kernel's registers, so a leg that starts in one or meets one is left unfinished.
  uint face = from.face;
  bool goesOn = !STYLISED && leg.carried != vec3(0), unfinished = GLASS && leg.medium != 0u;
  if (goesOn && !unfinished) {
    float share;
    leg.medium = 0u;
    Surface s = walkOn(leg, share);
    if (s.kind == SKY) leg.gathered = leg.carried * skyLight(leg.ray.dir);
    face = s.face, unfinished = SHINE && materials[s.material].finish != 0u;
    goesOn = s.kind == SOLID && (unfinished || frame.bounces > 0u);
    arrive(leg, s);
    if (s.kind == SOLID && !unfinished) {
      leg.gathered = leg.carried * share * emitted(s.material);
      leg.carried *= materials[s.material].colour;
    }
  }
  if (CACHED && goesOn && !(unfinished && leg.claim > 1.0)) {
    vec4 known = recallLight(cacheKey(leg.ray.cell, face, unfinished ? CACHE_BEYOND : 0u));
    if (known.a >= float(CACHE_LEAST)) {
      // The cache's mean is quieter than a path, so a path that refreshes it gives the pixel nothing.
      bounced = leg.carried * known.rgb;
      leg.carried = vec3(0);
      goesOn = random() < push.refresh;
    }
  }
  if (goesOn) {
    uint flags = face | (leg.medium != 0u ? SPOT_IN_MEDIUM : 0u) | (unfinished ? SPOT_UNFINISHED : 0u);
    queue[atomicAdd(queued, 1u)] = uvec4(packCell(leg.ray.cell, packProgress(leg)), packFraction(leg.ray.frac), i);
    places[i] = uvec4(packShared(leg.carried, random()), SHINE ? packDirection(leg.ray.dir) : 0u, place.z, place.w & ~(7u | SPOT_IN_MEDIUM) | flags);
  }
  // What the ray met is direct light too, but is as noisy as bounce light, and is filtered with that.
  vec3 direct = unpackShared(texel.z);
  if (DEBUG && frame.view == VIEW_DIRECT) direct += leg.gathered;
  if (DEBUG && frame.view <= VIEW_INDIRECT) leg.gathered = vec3(0);
  if (DEBUG && frame.view == VIEW_CACHE) direct = recallLight(cacheKey(from.cell, from.face, 0u)).rgb;
  texels[i].xyz = uvec3(DEBUG ? packShared(direct, random()) : texel.z, packShared(leg.gathered + bounced, random()), 1u);
  countRays();
}
