#version 460
// Adds a globe's sky where a leg has ended in it and, while the picture is denoised, puts its air and clouds before the land.
// Those are the dearest things in a planet's picture, so the pixels of a square share one line through them. Each has its own stars and sun.
#include "frame.glsl"
#include "surface.glsl"
#include "texel.glsl"
#include "sky.glsl"
#include "air.glsl"
#include "far_notes.glsl"

layout(std430, binding = 1) readonly buffer Sights { uvec4 sights[]; };
layout(std430, binding = 2) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 3) buffer Coats { Coat coats[]; };
layout(std430, binding = 4) readonly buffer Places { uvec4 places[]; };
#define CELLS_BINDING 5
#include "air_cells.glsl"

// A square's lines are numbered as the notes are. The last is that to the farthest of its surfaces, whose air also lies before what they mirror.
const uint TO_LAND = 4u;

// The albedo of the bare sphere that stands for a globe with air, wherever its voxels have not arrived.
const vec3 BARE_GLOBE = vec3(0.01, 0.03, 0.06);

// Waves break up what they mirror, so its clouds need few steps.
const int MIRRORED_CLOUD_STEPS = 12;

// landAt returns the distance to a pixel's surface if this pass is to veil it, and else 0.
float landAt(int i) {
  float reach = DENOISED && HAZY ? uintBitsToFloat(sights[i].x) : 0.0;
  return reach == AIR_REACH ? 0.0 : reach;
}

// partOfVeil returns the veil of a share of its line, as if that were all alike.
Veil partOfVeil(Veil v, float share) {
  vec3 passed = pow(max(v.passed, 1e-4), vec3(share));
  return share == 1.0 ? v : Veil(passed, v.added * mix((1.0 - passed) / max(1.0 - v.passed, 1e-6), vec3(share), greaterThan(v.passed, vec3(0.999))), v.clear);
}

void main() {
  int count = push.sparse * push.sparse;
  uint lines = 0u;
  ivec3 leaders = ivec3(0); // of the lines from SKY_IN_MIRROR on
  float farthest = 0.0;
  for (int turn = 0; turn < count; turn++) {
    int n = inTurn(turn);
    uint note = inPicture(inSquare(n)) ? noteOf(texels[indexOf(inSquare(n))]) : NO_NOTE;
    float land = inPicture(inSquare(n)) ? landAt(indexOf(inSquare(n))) : 0.0;
    // Surfaces that are about as far take turns too.
    bvec3 leads = bvec3(note == SKY_IN_MIRROR, note == SKY_IN_VIEW, land > 0.95 * farthest);
    leaders = mix(leaders, ivec3(n), leads), farthest = leads.z ? land : farthest;
    lines |= uint(leads.x) << SKY_IN_MIRROR | uint(leads.y) << SKY_IN_VIEW | uint(leads.z) << TO_LAND;
  }
  // One loop, so that threads with lines of different sorts march together.
  [[dont_unroll]] for (; lines != 0u; lines &= lines - 1u) {
    uint sort = uint(findLSB(lines));
    bool mirrored = sort == SKY_IN_MIRROR, toLand = sort == TO_LAND;
    ivec2 pixel = inSquare(mirrored ? leaders.x : toLand ? leaders.z : leaders.y);
    int first = indexOf(pixel);
    Ray ray = mirrored ? Ray(unpackCell(places[first].xy), vec3(0.5), unpackDirection(texels[first].y)) : rayThrough(pixel, push.jitter);
    Line l = lineFrom(mirrored ? fromEye(ray, 0.0) : rayStart(pixel, ray), ray.dir);
    float ground = toLand ? farthest : frame.globe.thickness > 0.0 ? toLevel(l, min(l.height - 1.0, 0.0)) : 0.0;
    mostCloudSteps = mirrored ? MIRRORED_CLOUD_STEPS : MOST_CLOUD_STEPS;
    Veil v = veilAlong(l, ground > 0.0 ? ground : 1e20, ground > 0.0 ? frame.globe.aerial : float(frame.globe.painted == 0u), true);
    if (toLand) {
      v = opened(v, farthest, farthest < 3.0 * HAZE_TESTED ? airLightAt(pixel, unpackSight(sights[first])).open.x : 1.0);
    } else if (ground > 0.0) {
      vec4 place = placeAlong(l, ground);
      v.added += v.passed * BARE_GLOBE * (meanSkyAt(place.xyz) + beamAt(place) * (max(dot(place.xyz, frame.sky.sunDir), 0.0) / PI));
      v.passed = vec3(0);
    }
    [[dont_unroll]] for (int n = 0; n < count; n++) {
      int i = inPicture(inSquare(n)) ? indexOf(inSquare(n)) : -1;
      uvec4 texel = i < 0 ? uvec4(0) : texels[i];
      if (toLand && i >= 0 && landAt(i) > 0.0) {
        Veil own = partOfVeil(v, min(landAt(i) / farthest, 1.0));
        coats[i] = veiled(coats[i], own.passed, own.added, texel.w);
      } else if (noteOf(texel) == sort) {
        vec3 dir = mirrored ? unpackDirection(texel.y) : rayThrough(inSquare(n), push.jitter).dir;
        vec3 sky = v.added + (v.passed == vec3(0) ? vec3(0) : v.passed * beyondGlobe(dir, v.clear));
        coats[i] = packCoat(vec3(0), coated(coats[i], vec3(0), 1.0) + unpackShared(texel.z) * sky);
        texels[i].xyz = uvec3(0);
      }
    }
  }
}
