// What the eye sees along a ray. world.View.See is its twin, but for the ground.
#include "ground.glsl"

// Voxels that an eye in rock sees through, and that an X-ray reaches from where it meets rock.
const float BURIED_REACH = 256.0;
const float XRAY_REACH = 900.0;

bool inCut(Walk w) { return CUT && inBox(w.cell ^ w.flip, frame.cutMin, frame.cutMax); }

Surface seeVoxels(Ray ray, const bool withContour) {
  Walk w = beginWalk(ray, reciprocal(ray.dir));
  if (XRAY) {
    uint kind = advance(w, FAR, WANTED_BY_EYE, TO_SOLID);
    float entry = walked(w);
    if (kind == SOLID) kind = advance(w, min(entry + XRAY_REACH, FAR), WANTED_BY_EYE, TO_AIR);
    Surface s = surfaceOf(w, SKY); // air has no material to read
    s.kind = kind == SOLID && walked(w) <= entry + XRAY_REACH ? SOLID : SKY;
    s.steps = uint(clamp(walked(w) - entry, 1.0, XRAY_REACH));
    return s;
  }
  if (BURIED && !inCut(w) && advance(w, BURIED_REACH, WANTED_BY_EYE, TO_AIR) != SOLID) return surfaceOf(w, UNKNOWN);
  uint kind = inCut(w) ? SOLID : advance(w, FAR, WANTED_BY_EYE, TO_SOLID);
  if (kind != SKY && inCut(w)) {
    leave(w, mix(frame.cutMax - 1, frame.cutMin, bvec3(w.flip)) ^ w.flip);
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
