#version 460
// Walks rays that the CPU lists, so that the walk can be held against its twin.
#include "frame.glsl"
#include "walk.glsl"

// The reciprocal comes from the CPU too: GPUs do not all round a division alike.
struct Probe { ivec4 cell; vec4 frac, dir, inv; };

layout(std430, binding = 7) readonly buffer Probes { Probe probes[]; };
layout(std430, binding = 8) writeonly buffer Hits { uvec4 hits[]; };

void main() {
  int i = indexOf(thisPixel());
  if (!inPicture(thisPixel()) || i >= int(push.samples)) return;
  Probe p = probes[i];
  Walk w = beginWalk(Ray(p.cell.xyz, p.frac.xyz, p.dir.xyz), p.inv.xyz);
  uint kind = advance(w, FAR, WANTED_BY_EYE, TO_SOLID);
  hits[i] = packSurface(surfaceOf(w, kind));
}
