#version 460
// Takes on the eye's rays that have left the near window, or have met a chunk there that has not arrived.
// With a push.stride of 1 it also finds the normals of their hits, which the lit picture leaves to the far_light pass.
#include "far.glsl"

layout(std430, binding = 8) buffer Hits { uvec4 hits[]; };

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  Surface near = unpackSurface(hits[i]);
  if (near.kind == SOLID && push.parallel == 0.0 || near.kind == SECTION) return;
  Ray ray = rayThrough(pixel, push.jitter);
  vec3 from = rayStart(pixel, ray);
  float exit = nearExit(from, ray.dir);
  bool lacking = exit > 0.0 && near.kind == UNKNOWN;
  if (exit > 0.0 && near.kind == SOLID || lacking && BURIED) return;

  seedRandom(uint(i), 11u);
  asking = !lacking;
  Surface s = walkFar(from, ray.dir, lacking ? near.distance : exit, ENDLESS, WANTED_BY_EYE);
  if (s.kind == SOLID && isAboveLimb(s, from, ray.dir)) s.kind = SKY;
  if (s.kind == SOLID) {
    s.normal = push.stride == 1 ? farNormal(s, from + ray.dir * s.distance) : vec3(0, 0, 1);
    hits[i] = packFarHit(s, trueDistance(s, from, ray.dir), shell, asking);
  } else if (s.kind != near.kind) {
    hits[i] = packSurface(s);
  }
}
