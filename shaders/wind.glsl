// The wind on the ground. Places here are voxels of the world, and not of the window.
#ifndef WIND_GLSL
#define WIND_GLSL

// Radians in a 2^32nd of a turn.
const float WIND_ANGLE = 2.0 * PI / 4294967296.0;

float angleAt(Gust g, ivec3 cell, vec3 frac) {
  return (float(g.steps.x * cell.x + g.steps.y * cell.y + g.steps.z * cell.z + int(g.phase)) + dot(vec3(g.steps), frac)) * WIND_ANGLE;
}

// gustAt returns the unsteady part of the wind, east and north. Its length is seldom over 1.
vec2 gustAt(ivec3 cell, vec3 frac) {
  vec2 sum = vec2(0);
  [[unroll]] for (int n = 0; n < GUSTS; n++) sum += frame.wind.gusts[n].push * sin(angleAt(frame.wind.gusts[n], cell, frac));
  return sum;
}

// pushAt returns how hard the wind pushes a plant, east and north.
vec2 pushAt(ivec3 cell, vec3 frac) { return frame.wind.lean + frame.wind.sway * gustAt(cell, frac); }

// inGrid turns east, north and up at a place into the grid's axes, as world.Globe.Compass does.
vec3 inGrid(vec3 v, ivec3 cell) {
  if (frame.wind.round == 0u) return v;
  vec3 up = normalize(vec3(cell) - frame.wind.centre + 0.5), east = normalize(vec3(up.z + 1e-9, 0, -up.x));
  return v.x * east + v.y * cross(up, east) + v.z * up;
}

#endif
