#version 460
// Direct light at each pixel's spot. Each pixel descends the light tree once, and then fills a
// reservoir from its own pick and those of its neighbours, so one descent serves eight pixels.
#include "path.glsl"

layout(std430, binding = 10) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 11) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 12) readonly buffer Past { uvec4 past[]; };

const uint OFFERS = THRIFTY ? 3u : SUN ? 5u : 8u;

// A neighbour's pick is reused if its spot faces the same way and lies within so many voxels, plus so many pixels.
const float REUSE_VOXELS = 3.0, REUSE_PIXELS = 12.0;

shared uvec4 picks[64];
shared vec4 pickedFor[64]; // from the eye, and the face

void main() {
  ivec2 pixel = litPixel(thisPixel());
  int i = inPicture(thisPixel() * push.sparse) ? indexOf(pixel) : -1;
  uvec4 place = i < 0 ? uvec4(0) : places[i];
  bool found = (place.w & SPOT_FOUND) != 0u;
  uvec2 seen = found ? texels[i].xy : uvec2(0);
  Spot spot = unpackSpot(place.xy, place.w, unpackFraction(seen.x), seen.y);
  uint along = alongCurve(thisPixel()), me = gl_LocalInvocationIndex;
  seedRandom(uint(i), 2u);

  Reservoir reservoir = EMPTY_RESERVOIR;
  if (LIGHTS) {
    setFaint(past[max(i, 0)]);
    vec3 here = vec3(spot.cell - push.eyeCell);
    pickedFor[me] = vec4(here, found ? spot.face : NO_FACE);
    if (found) {
      Pick pick = pickLight(spot, evenNumber(along));
      picks[me] = uvec4(pick.link, pick.faces, pick.count, floatBitsToUint(pick.weight));
    }
    barrier();
    float reach = REUSE_VOXELS + REUSE_PIXELS * float(push.sparse) * voxelsPerPixel(uintBitsToFloat(place.z));
    // Who is asked does not depend on what they picked, so the estimate stays unbiased.
    uint next = 0u, step = randomWord() | 1u;
    for (uint n = 0u; found && n < OFFERS; n++) {
      uint from = me;
      for (uint tries = 0u; tries < 3u && from == me && n > 0u; tries++) {
        uint other = (me + (next += step)) & 63u;
        if (pickedFor[other].w == float(spot.face) && distance(pickedFor[other].xyz, here) < reach) from = other;
      }
      uvec4 pick = picks[from];
      offer(reservoir, Pick(pick.x, pick.y, pick.z, uintBitsToFloat(pick.w)), spot);
    }
  }
  if (!found) return;
  vec3 light = directLight(spot, drawFrom(reservoir, OFFERS), evenPair(along).yx, SHINE && (place.w & SPOT_FOLLOWED) != 0u);
  texels[i].z = packShared(light, random());
  countRays();
}
