#version 460
// Finds the outline of the far land as the sun sees it, so that a mountain beyond the near window casts its shadow into it.
// A workgroup has one column. Its threads try heights far apart, and then the gap above the highest that is blocked.
#include "frame.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"
#include "shells.glsl"
#include "counters.glsl"

const int TRIES = 64;

// The highest try that met land, and the highest that met land or a chunk that has not arrived.
shared int blocked, doubted;

void main() {
  if (frame.hasSkyline == 0u) return;
  int column = thisPixel().x / 8, own = int(gl_LocalInvocationIndex);
  float side = 2.0 * float(column) / float(SKYLINE_COLUMNS - 1) - 1.0, low = -SKYLINE_REACH, gap = 2.0 * SKYLINE_REACH / float(TRIES);
  vec3 sun = frame.sky.sunDir, foot = frame.sunAcross * (side * abs(side) * SKYLINE_REACH), rise = cross(frame.sunAcross, sun);
  if (own == 0) skyline[column] = vec2(low, 1);
  [[dont_unroll]] for (int round = 0; round < 2; round++) {
    if (own == 0) blocked = doubted = -1;
    memoryBarrierBuffer();
    barrier();
    float height = low + gap * float(own);
    vec3 from = foot + rise * height;
    // Only rays near the outline ask for chunks, or they would have all the rock under it made.
    shell = 1u, asking = round == 1;
    vec2 near = nearSpan(from, sun);
    Surface s = walkFar(from, sun, near.y > near.x ? near.y : 0.0, FAR, WANTED_BY_LIGHT);
    if (s.kind == SOLID) atomicMax(blocked, own);
    if (s.kind != SKY) atomicMax(doubted, own);
    barrier();
    // A coarse cell stands up to its own width too high.
    if (own == blocked) skyline[column] = vec2(height - 0.5 * float(1u << s.level), max(abs(s.distance) * frame.sky.sunRadius, 0.5 * float(1u << s.level)));
    low += gap * float(max(doubted, 0)), gap /= float(TRIES);
    memoryBarrierBuffer();
    barrier();
  }
}
