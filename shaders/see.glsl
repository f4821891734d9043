// What the eye sees along a ray. world.View.See is its twin, but for the ground.
#include "ground.glsl"

// Voxels that an eye in rock sees through, and that an X-ray reaches from where it meets rock.
const float BURIED_REACH = 256.0;
const float XRAY_REACH = 900.0;

bool inCut(Walk w) { return CUT && inBox(w.cell ^ w.flip, frame.cutMin, frame.cutMax); }

// A globe's cutaway by height is a box that cannot be, with that height in its least X.
bool hasLid() { return CUT && ROUND && frame.cutMax.x < -(1 << 30) - (1 << 29); }

// toLid returns how far a ray goes before it comes down to the lid: 0 if it starts beneath that, and FAR if it never does.
float toLid(Ray ray) {
  vec3 from = offsetOf(ray.cell, ray.frac);
  float lid = float(frame.cutMin.x), above = heightAt(from) - lid;
  float nearest = -dot(ray.dir, fromGlobeCentre(from)), power = above * (2.0 * (frame.globe.radius + lid) + above);
  return above <= 0.0 ? 0.0 : nearest <= 0.0 || nearest * nearest < power ? FAR : power / (nearest + sqrt(nearest * nearest - power));
}

// How many things an X-ray passes on its way to rock, and how many hills on its way to a cave.
const int MOST_CROSSINGS = 200, MOST_HILLS = 6;

// Voxels. Outdoors a thinner layer is no bedrock, but moss on a log or the edge of a boulder.
const int THINNEST_ROCK = 9;

bool roofsCaves(uint id) { return id != 0u && (materials[id].traits & TRAIT_LEAVES) == 0u && (frame.outdoors == 0u || isSmooth(id)); }

bool goesOn(Surface s, int way) {
  bool rock = true;
  for (int depth = 3; depth <= THINNEST_ROCK; depth += 3) rock = rock && roofsCaves(voxelAt(s.cell + ivec3(round(upAtCell(s.cell) * float(way * (depth + (1 << s.level) - 1))))));
  return rock;
}

bool isBedrock(Surface s) { return roofsCaves(s.material) && (frame.outdoors == 0u || goesOn(s, -1) || goesOn(s, 1)); }

// toRock passes through trees, water and buildings. It keeps the first thing that it meets, unless there is one already.
uint toRock(inout Walk w, float reach, inout Surface first) {
  uint kind = SOLID;
  bool rock = false;
  for (int n = 0; n < MOST_CROSSINGS && kind == SOLID && !rock; n++) {
    kind = advance(w, reach, WANTED_BY_EYE, TO_SOLID);
    if (kind == SOLID) {
      Surface s = surfaceOf(w, SOLID);
      if (first.kind != SOLID) first = s;
      rock = isBedrock(s);
      w.medium = s.material;
      if (!rock) kind = advance(w, reach, WANTED_BY_EYE, TO_CHANGE);
      w.medium = 0u;
    }
  }
  return kind == SOLID && !rock ? SKY : kind;
}

// underRock takes what has not arrived for rock.
bool underRock(ivec3 cell) {
  Walk up = beginWalk(Ray(cell, vec3(0.5), upAtCell(cell)), reciprocal(upAtCell(cell)));
  Surface met = surfaceOf(up, SKY);
  return toRock(up, XRAY_REACH, met) != SKY;
}

// Voxels in from the open air at which a cave begins. Less is a ledge or an undercut bank.
const int LEAST_OVERHANG = 5;

bool inCave(ivec3 cell) {
  bool covered = true;
  [[dont_unroll]] for (int n = 0; n < 4 && covered; n++) {
    ivec2 aside = ivec2(n < 2, n >= 2) * (1 - (n & 1) * 2) * LEAST_OVERHANG;
    covered = underRock(clamp(cell + ivec3(aside, 0), 0, WINDOW_LAST));
  }
  return covered;
}

// seeCaves is the X-ray. Where it finds no cave under land, it gives the land as a section.
Surface seeCaves(Walk w) {
  Surface land = surfaceOf(w, SKY);
  float entry = 0.0;
  bool hollow = true, cave = false;
  for (int hill = 0; hill < MOST_HILLS && hollow && !cave; hill++) {
    hollow = toRock(w, FAR, land) == SOLID;
    entry = walked(w);
    if (hollow) hollow = advance(w, min(entry + XRAY_REACH, FAR), WANTED_BY_EYE, TO_AIR) == SOLID && walked(w) <= entry + XRAY_REACH;
    if (hollow) cave = frame.outdoors == 0u || inCave(w.cell ^ w.flip);
  }
  if (!cave && frame.outdoors != 0u && land.kind == SOLID) {
    land.kind = SECTION;
    return land;
  }
  Surface s = surfaceOf(w, SKY); // air has no material to read
  s.kind = cave ? SOLID : SKY;
  s.steps = uint(clamp(walked(w) - entry, 1.0, XRAY_REACH));
  return s;
}

Surface seeVoxels(Ray ray, const bool withContour) {
  Walk w = beginWalk(ray, reciprocal(ray.dir));
  if (XRAY) return seeCaves(w);
  float lid = hasLid() ? toLid(ray) : 0.0;
  ivec3 onLid = w.cell + ivec3(min(w.frac + w.dir * lid, float(WINDOW_LAST)));
  if (lid > 0.0 && any(greaterThanEqual(onLid, ivec3(WINDOW_LAST)))) return surfaceOf(w, SKY);
  if (BURIED && !inCut(w) && lid == 0.0 && advance(w, BURIED_REACH, WANTED_BY_EYE, TO_AIR) != SOLID) return surfaceOf(w, UNKNOWN);
  uint kind = inCut(w) || lid > 0.0 ? SOLID : advance(w, FAR, WANTED_BY_EYE, TO_SOLID);
  if (kind != SKY && (inCut(w) || lid > 0.0)) {
    leave(w, lid > 0.0 ? onLid : mix(frame.cutMax - 1, frame.cutMin, bvec3(w.flip)) ^ w.flip);
    uint before = w.steps;
    kind = advance(w, FAR, WANTED_BY_EYE, TO_SOLID);
    if (kind == SOLID && w.steps == before) {
      Surface s = surfaceOf(w, SOLID);
      s.kind = SECTION;
      return s;
    }
  }
  if (!CONTOUR || !withContour) return surfaceOf(w, kind);

  Fit fit;
  kind = meetContour(w, kind, FAR, WANTED_BY_EYE, fit);
  Surface s = surfaceOf(w, kind);
  s.distance = fit.distance;
  s.rounded = kind == SOLID && isSmooth(s.material);
  if (s.rounded) s.normal = contourNormal(s, fractionAt(w, fit.distance), mix(w.dir, -w.dir, bvec3(w.flip)), fit.slope);
  return s;
}

Surface see(Ray ray, const bool withContour) { return onGround(ray, seeVoxels(ray, withContour)); }
