#version 460
// Takes on the eye's rays that have left the near window, or have met a chunk there that has not arrived.
#include "far.glsl"

layout(std430, binding = 8) buffer Hits { uvec4 hits[]; };

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  Surface near = unpackSurface(hits[i]);
  if (near.kind == SOLID && push.parallel == 0.0 || near.kind == SECTION) return;
  Ray ray = rayThrough(pixel, push.jitter);
  // A parallel ray may start outside the near window, and then what it met there is not on its way.
  vec3 from = push.parallel == 0.0 ? fromEye(ray, 0.0) : asideOf(pixel, push.jitter) * push.parallel;
  float exit = nearExit(from, ray.dir);
  bool lacking = exit > 0.0 && near.kind == UNKNOWN;
  if (exit > 0.0 && near.kind == SOLID || lacking && BURIED) return;

  seedRandom(uint(i), 11u);
  asking = !lacking;
  Surface s = walkFar(from, ray.dir, lacking ? near.distance : exit, ENDLESS, WANTED_BY_EYE);
  if (s.kind == SOLID && isAboveLimb(s, from, ray.dir)) s.kind = SKY;
  if (s.kind == SOLID) {
    vec3 radiance = lightFar(s, from, ray.dir, alongCurve(pixel));
    s.distance = trueDistance(s, from, ray.dir);
    hits[i] = packFarHit(s, radiance, random());
  } else if (s.kind != near.kind) {
    hits[i] = packSurface(s);
  }
}
