#version 460
// Direct light at each pixel's spot. Each pixel descends the light tree once, and then fills a
// reservoir from its own pick and those of its neighbours, so one descent serves several pixels.
#define MAY_BE_FLEXIBLE
#include "path.glsl"
#define VISIBILITY_BINDING 13
#include "visibility.glsl"
#define NEWS_BINDING 14
#include "sparse.glsl"

layout(std430, binding = 10) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 11) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 12) readonly buffer Past { uvec4 past[]; };

// A picture at rest has time for more.
uint offers() { return THRIFTY ? 3u : SUN ? 5u : push.samples == 0u ? 8u : 16u; }

// sunNoise is the share of the variance of sunlight that is noise. The rest is the detail within a pixel, which anti-aliasing wants.
// Under a sun more than a degree or two wide, soft shadows are most of it.
float sunNoise() { return mix(0.2, 1.0, smoothstep(0.012, 0.04, frame.sky.sunRadius)); }

// A neighbour's pick is reused if its spot faces the same way and lies within so many voxels, plus so many pixels.
const float REUSE_VOXELS = 3.0, REUSE_PIXELS = 12.0;

shared uvec4 picks[64];
shared vec4 pickedFor[64]; // from the eye, and the face

// choose fills a reservoir. Every thread of the workgroup must call it, with a spot or not. It gives the tally of the light that is kept.
Reservoir choose(Spot spot, bool found, float footprint, float u, out uint slot) {
  uint me = gl_LocalInvocationIndex, viewpoint = viewpointOf(spot.cell, spot.face, footprint);
  vec3 here = vec3(spot.cell - push.eyeCell);
  Pick own = found ? pickLight(spot, u) : Pick(0u, 0u, 0u, 0.0);
  slot = 0u;
  pickedFor[me] = vec4(here, found ? spot.face : NO_FACE);
  picks[me] = uvec4(own.link, own.faces, own.count, floatBitsToUint(own.weight));
  barrier();
  Reservoir reservoir = EMPTY_RESERVOIR;
  float reach = REUSE_VOXELS + REUSE_PIXELS * float(push.sparse) * footprint;
  // Who is asked does not depend on what they picked, so the estimate stays unbiased.
  uint next = 0u, step = randomWord() | 1u;
  for (uint n = 0u; found && n < offers(); n++) {
    uint from = me;
    for (uint tries = 0u; tries < 3u && from == me && n > 0u; tries++) {
      uint other = (me + (next += step)) & 63u;
      if (pickedFor[other].w == float(spot.face) && distance(pickedFor[other].xyz, here) < reach) from = other;
    }
    uvec4 pick = picks[from];
    uint its = tallyOf(viewpoint, pick.x, pick.y);
    if (pick.w != 0u && offer(reservoir, Pick(pick.x, pick.y, pick.z, uintBitsToFloat(pick.w)), spot, favourOf(its))) slot = its;
  }
  return reservoir;
}

// push.stride is the rays that each pixel has had already in this sample.
void main() {
  int round = thisRound();
  if (round >= roundsAt(thisPixel() / 8 * TILE).x) return;
  ivec2 pixel = litPixel(thisPixel(), round);
  int i = inPicture(thisPixel() * push.sparse) && inPicture(pixel) ? indexOf(pixel) : -1;
  uvec4 place = i < 0 ? uvec4(0) : places[i], texel = i < 0 ? uvec4(0) : texels[i];
  bool found = (place.w & SPOT_FOUND) != 0u;
  Spot spot = unpackSpot(found ? place.xy : uvec2(0), place.w, unpackFraction(texel.z), texel.y);
  uint along = alongCurve(thisPixel(), round + push.stride), slot;
  seedRandom(uint(i), 2u + 16u * uint(push.stride));
  hopeful = isOutdoors(push.seed);
  uint material = found ? place.y >> 16 : 0u;
  vec3 inside = vec3(0), share = roughShare(spot, material);
  share *= emerge(spot, material, inside); // the bounce pass counts what glows inside
  sparesBent = !isWax(material);

  Reservoir reservoir = EMPTY_RESERVOIR;
  if (LIGHTS) {
    setFaint(past[max(i, 0)]);
    reservoir = choose(spot, found, voxelsPerPixel(uintBitsToFloat(place.z)), evenNumber(along), slot);
  }
  if (!found) return;
  Shadow chosen = drawFrom(reservoir, offers());
  float expected = reservoir.total / float(offers()), known = faint / FAINT_SHARE;
  if (SUN) texels[i].w = texel.w | uint(255.0 * min(sunNoise() + expected / (known + 1e-20), 1.0)) << KEY_OPEN_SHIFT;
  bool sent = chosen.light != vec3(0), arrived;
  vec3 light = share * directLight(spot, chosen, evenPair(along).yx, SHINE && (place.w & SPOT_FOLLOWED) != 0u, arrived);
  if (CAUSTICS && sparesBent) texels[i].z = texel.z | SUN_BENT;
  if (LIGHTS && sent) tally(slot, arrived);
  texels[i].x = packShared(mix(unpackShared(texels[i].x), light, 1.0 / float(push.stride + 1)), random());
  countRays();
}
