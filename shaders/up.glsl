// Which way is up. In a flat world that is Z, and none of this costs anything. On a globe, points are
// voxels from the eye, since a float cannot tell one voxel from the next at the Earth's radius.

// offsetOf returns a point of the window, from the eye.
vec3 offsetOf(ivec3 cell, vec3 frac) { return vec3(cell - push.eyeCell) + (frac - push.eyeFrac); }

vec3 fromGlobeCentre(vec3 p) { return frame.globe.up * max(frame.globe.radius + frame.globe.height, 1.0) + p; }

vec3 upAt(vec3 p) { return ROUND ? normalize(fromGlobeCentre(p) + 1e-6) : vec3(0, 0, 1); }
vec3 upAtCell(ivec3 cell) { return upAt(offsetOf(cell, vec3(0.5))); }

// heightAt is the voxels by which a point is over a globe's sea. No two large numbers are taken from each other.
float heightAt(vec3 p) {
  float eye = frame.globe.radius + frame.globe.height;
  return frame.globe.height + (2.0 * eye * dot(p, frame.globe.up) + dot(p, p)) / (length(fromGlobeCentre(p)) + eye);
}

// altitudeOf takes a point of the window. It is counted from the sea of a globe, and else from the window's floor.
float altitudeOf(vec3 point) { return ROUND ? heightAt(point - vec3(push.eyeCell) - push.eyeFrac) : point.z; }

// riseOf is the part of a direction that goes up at a cell.
float riseOf(vec3 dir, ivec3 cell) { return ROUND ? dot(dir, upAtCell(cell)) : dir.z; }

// atEye returns how far a direction goes east, north and up at the eye.
vec3 atEye(vec3 dir) { return ROUND ? dir * mat3(frame.globe.east, frame.globe.north, frame.globe.up) : dir; }

// uprightAxes returns the grid's axes with the one that is nearest to up last, for patterns that lie on the ground.
// It leans to Z and then to Y, so that the seams miss the diagonals.
ivec3 uprightAxes(vec3 up) {
  vec3 size = abs(up) * vec3(1, 1.07, 1.15);
  return !ROUND || size.z >= max(size.x, size.y) ? ivec3(0, 1, 2) : size.y >= size.x ? ivec3(2, 0, 1) : ivec3(1, 2, 0);
}

vec3 inOrder(vec3 v, ivec3 axes) { return axes.z == 2 ? v : axes.z == 1 ? v.zxy : v.yzx; }
ivec3 inOrder(ivec3 v, ivec3 axes) { return axes.z == 2 ? v : axes.z == 1 ? v.zxy : v.yzx; }
vec3 outOfOrder(vec3 v, ivec3 axes) { return axes.z == 2 ? v : axes.z == 1 ? v.yzx : v.zxy; }
