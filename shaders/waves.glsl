// The waves that the wind raises on open water. Like ripples they tilt its surface, and move no voxel.
#include "wind.glsl"

// What the short waves of the water in hand are multiplied by, as gusts pass over it. It is 0 where there are no waves.
float ruffled = 0.0;

// The height of the last point that was asked for, in standard deviations, and the variance of the slopes there that were too fine to draw.
float crest = 0.0, unseenSlope = 0.0;

// Voxels within which a roof keeps the wind off water.
const float SHELTER_REACH = 1024.0;

// isOpen looks straight up from the air over some water, and failing that in four slanting directions, of which two must be free.
// So waves pass under a bridge, and die away inside a cave's mouth. Leaves give no shelter.
bool isOpen(ivec3 cell) {
  vec3 up = upAtCell(cell), east = ROUND ? normalize(cross(vec3(0.01, 1, 0), up)) : vec3(1, 0, 0), north = cross(up, east);
  vec2 blur = 0.3 * (randomPair() - 0.5);
  int free = 0;
  [[dont_unroll]] for (int n = 0; free < 2 && n < 4 + free; n++) {
    vec2 lean = blur + (n == 0 ? vec2(0) : vec2(n & 2, n << 1 & 2) - 1.0);
    vec3 dir = normalize(up + lean.x * east + lean.y * north);
    Walk w = beginWalk(Ray(cell, vec3(0.5), dir), reciprocal(dir));
    uint kind = advance(w, SHELTER_REACH, WANTED_BY_LIGHT, TO_SOLID);
    if (kind == SKY || kind == SOLID && (materials[materialAt(w)].traits & TRAIT_LEAVES) != 0u) free += n == 0 ? 2 : 1;
  }
  return free >= 2;
}

// meetWind sets ruffled for a point on the surface of water, at a level of detail. On a globe that surface has steps.
void meetWind(Ray at, uint level) {
  if (!WINDY || frame.wind.slope == 0.0) return;
  float gust = dot(gustAt(at.cell + frame.origin, at.frac), frame.wind.heading);
  moveBy(at, upAtCell(at.cell) * (ROUND ? float(2u << level) : 0.5));
  ruffled = isOpen(at.cell) ? max(1.0 + 0.8 * gust, 0.2) : 0.0;
}

bool isRuffled() { return WINDY && ruffled > 0.0; }

// waved returns the normal of level water at a place in the world.
vec3 waved(ivec2 cell, vec2 frac, float footprint) {
  vec2 slope = vec2(0);
  float bent = 0.0;
  crest = unseenSlope = 0.0;
  for (int n = 0; n < SEA_WAVES; n++) {
    Wave w = frame.wind.waves[n];
    // Each wave is bent by the longer ones, which hides their lattice.
    float angle = float(int(w.steps.x * uint(cell.x) + w.steps.y * uint(cell.y) + w.phase)) * WIND_ANGLE + 2.0 * PI * dot(w.along, frac) / w.voxels + bent;
    float height = sin(angle), sharp = 1.0 - smoothstep(0.15, 0.5, footprint / w.voxels), own = w.slope * mix(1.0, ruffled, min(float(n) / 14.0, 1.0));
    // Crests are narrower than troughs.
    slope += w.along * (own * sharp * cos(angle) * (1.0 + 0.5 * height));
    crest += w.crest * height * sharp, unseenSlope += 0.25 * own * own * (1.0 - sharp * sharp);
    bent = 0.8 * bent + 0.55 * height;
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
