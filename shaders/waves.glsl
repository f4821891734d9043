// The waves that the wind raises on open water. Like ripples they tilt its surface, and move no voxel.
#include "wind.glsl"
#include "shelter.glsl"

// What the short waves of the water in hand are multiplied by, as gusts pass over it. It is 0 where there are no waves.
float ruffled = 0.0;

// The height of the last point that was asked for, in standard deviations, and the variance of the slopes there that were too fine to draw.
float crest = 0.0, unseenSlope = 0.0;

void ruffle(Ray at, bool open) {
  ruffled = WINDY && frame.wind.slope > 0.0 && open ? max(1.0 + 0.8 * dot(gustAt(at.cell + frame.origin, at.frac), frame.wind.heading), 0.2) : 0.0;
}

// meetWind sets ruffled for a point on the surface of water, at a level of detail. On a globe that surface has steps.
void meetWind(Ray at, uint level) {
  if (!WINDY || frame.wind.slope == 0.0) return;
  ruffle(at, isOpen(clamp(at.cell + ivec3(floor(at.frac + upAtCell(at.cell) * (ROUND ? float(2u << level) : 0.5))), 0, WINDOW_LAST)));
}

bool isRuffled() { return WINDY && ruffled > 0.0; }

// waved returns the normal of level water at a place in the world.
vec3 waved(ivec2 cell, vec2 frac, float footprint) {
  vec2 slope = vec2(0);
  float bent = 0.0, bending = 1.2 / frame.wind.slope;
  crest = unseenSlope = 0.0;
  // They are in order of length, and the longest are flat in all but a gale.
  [[dont_unroll]] for (int n = 0; n < SEA_WAVES; n++) {
    Wave w = frame.wind.waves[n];
    if (w.slope > 0.0) {
      // Each is bent by the longer ones, which hides their lattice.
      float often = 1.0 / w.voxels, angle = float(int(w.steps.x * uint(cell.x) + w.steps.y * uint(cell.y) + w.phase)) * WIND_ANGLE + 2.0 * PI * often * dot(w.along, frac) + bent;
      float height = sin(angle), sharp = clamp(1.43 - 2.86 * footprint * often, 0.0, 1.0), own = w.slope * mix(1.0, ruffled, min(float(n) / 14.0, 1.0));
      // Crests are narrower than troughs.
      slope += w.along * (own * sharp * cos(angle) * (1.0 + 0.5 * height));
      crest += w.crest * height * sharp, unseenSlope += 0.25 * own * own * (1.0 - sharp * sharp);
      bent = 0.8 * bent + bending * w.slope * height;
    }
  }
  return normalize(vec3(-slope, 1));
}

// waterNormal is that of level water, with Z up, once meetWind has seen to it.
vec3 waterNormal(ivec3 cell, vec3 frac, float footprint) {
  return isRuffled() ? waved(cell.xy + frame.origin.xy, frac.xy, footprint) : rippled(cell, frac, footprint, frame.sky.seconds);
}

// roughened tilts the last normal by chance, for the waves that are finer than a pixel. So far water glitters, and is no mirror.
vec3 roughened(vec3 normal) {
  vec2 u = randomPair();
  return normalize(normal + vec3(onDisc(vec2(-2.0 * log(1.0 - 0.98 * u.x) * unseenSlope, u.y)), 0));
}
