// The walk beyond the near window. A far shell is that window again with cells 32 times as wide, so the one walk serves them all.
// Points here are voxels from the eye, which keeps them as precise as a shell's cells need.

uint shell = 1u;
bool asking = true; // for the chunks that it lacks

#define SHELL shell
#define SHELL_EYE frame.shells[shell - 1u].cell
#define SHELL_ASKS asking
#define SHELL_DETAIL 500.0 // light makes do with one level coarser than the eye has
#define MAX_STEPS 1024u
#include "walk.glsl"

const uint SHELL_LEVELS = 5u;

// Voxels in one of the present shell's finest cells.
float shellScale() { return float(1u << SHELL_LEVELS * shell); }

// inShell returns a ray from a point, which may lie outside the present shell.
Ray inShell(vec3 point, vec3 dir) {
  vec3 at = frame.shells[shell - 1u].frac + point / shellScale();
  return Ray(SHELL_EYE + ivec3(floor(at)), fract(at), dir);
}

bool inWindow(ivec3 cell) { return uint(cell.x | cell.y | cell.z) <= uint(WINDOW_LAST); }

// isFilledAt gives a guess for a place that has not arrived.
bool isFilledAt(vec3 point, bool guess) {
  ivec3 cell = clamp(inShell(point, vec3(0)).cell, 0, WINDOW_LAST);
  uint entry = entryAt(cell);
  return isUnknown(entry) ? guess : isFilled(entry, cell);
}

// nearSpan returns the distances at which a line enters and leaves the near window. If it misses, the second is not the greater.
vec2 nearSpan(vec3 from, vec3 dir) {
  const float WIDTH = float(WINDOW_LAST + 1);
  vec3 at = vec3(push.eyeCell) + push.eyeFrac + from, left = mix(WIDTH - at, at, lessThan(dir, vec3(0)));
  return vec2(greatest((left - WIDTH) * reciprocal(dir)), -greatest(-left * reciprocal(dir)));
}

// nearExit returns the distance at which a ray leaves the near window. It is 0 if it starts outside.
float nearExit(vec3 from, vec3 dir) {
  vec2 span = nearSpan(from, dir);
  return span.x <= 0.0 ? max(span.y, 0.0) : 0.0;
}

// walkFar goes on from a distance along a ray, in the present shell and then in those round it. It ends in the shell of its hit, whose level
// and distance are the world's. Where a shell lacks a chunk the next one's stands in, and the ray asks for no more.
Surface walkFar(vec3 from, vec3 dir, float start, float reach, uint wantTable) {
  Surface s = Surface(ivec3(0), 0u, start, 0u, SKY, 0u, 0u, false, vec3(0));
  uint next = shell;
  for (; next < frame.shellCount && s.kind != SOLID && s.distance < reach; next++) {
    shell = next;
    Ray ray = inShell(from + dir * s.distance, dir);
    if (inWindow(ray.cell)) {
      Walk w = beginWalk(ray, reciprocal(dir));
      float before = s.distance;
      uint kind = advance(w, min((reach - before) / shellScale(), FAR), wantTable, TO_SOLID);
      s = surfaceOf(w, kind);
      s.distance = before + s.distance * shellScale(), s.level += SHELL_LEVELS * shell;
      asking = asking && s.kind != UNKNOWN;
    }
  }
  return s;
}
