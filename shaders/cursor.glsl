// The brush cursor: the very voxels a dab would change, drawn over the finished picture.

const int NO_CURSOR = 0, SPHERE = 1, BOX = 2, CYLINDER = 3, CONE = 4;
const int ADD = 0, ERASE = 1, PAINT = 2;

const vec3 ERASE_TINT = vec3(1.0, 0.36, 0.28);

// Steps to cross the shell between two spheres two voxels apart, at a graze, at radius 256.
const int CURSOR_STEPS = 128;

// overCursor returns how far an offset from the middle of the cursor's centre goes up.
float overCursor(vec3 d) { return riseOf(d, frame.cursorCell); }

// inCursor takes a voxel relative to the cursor's centre. It repeats the formulas of brush.Form.
bool inCursor(ivec3 d) {
  int layer = ROUND ? int(round(overCursor(vec3(d)))) : d.z;
  if (any(greaterThan(abs(d), ivec3(frame.cursorHalf))) || layer < frame.cursorHeights.x || layer > frame.cursorHeights.y) return false;
  ivec3 along = d * frame.cursorAxis;
  int squared = d.x * d.x + d.y * d.y + d.z * d.z, a = along.x + along.y + along.z, toTip = frame.cursorHalf + 1 - a;
  if (frame.cursorForm == CONE) return 4 * (squared - a * a) <= toTip * toTip;
  return frame.cursorForm == BOX || squared - (frame.cursorForm == CYLINDER ? a * a : 0) <= frame.cursorReach;
}

// approach moves along a ray to within two voxels of a cylinder's or a cone's surface, from either side.
float approach(vec3 from, vec3 dir, float t) {
  float radius = float(frame.cursorHalf) + 0.5;
  for (int n = 0; n < 48 && frame.cursorForm >= CYLINDER; n++) {
    vec3 p = from - 0.5 + dir * t;
    float a = dot(p, vec3(frame.cursorAxis)), across = length(p - a * vec3(frame.cursorAxis));
    float side = frame.cursorForm == CONE ? (2.0 * across - radius - 0.5 + a) / sqrt(5.0) : across - radius;
    float clip = max(float(frame.cursorHeights.x) - overCursor(p), overCursor(p) - float(frame.cursorHeights.y)) - 0.5;
    float away = abs(max(max(abs(a) - radius, side), clip));
    if (away < 2.0) break;
    t += away - 1.0;
  }
  return t;
}

// spanOfForm returns where a ray enters and leaves the cursor's smooth form,
// grown by a margin. They are in the wrong order if it misses.
vec2 spanOfForm(vec3 from, vec3 dir, float margin) {
  from -= 0.5;
  if (frame.cursorForm == SPHERE) {
    float radius = max(sqrt(float(frame.cursorReach)) + margin, 0.0), middle = -dot(from, dir);
    vec3 closest = from + dir * middle;
    float squared = radius * radius - dot(closest, closest);
    return squared < 0.0 ? vec2(1, 0) : middle + vec2(-1, 1) * sqrt(squared);
  }
  vec3 inv = 1.0 / mix(dir, vec3(1e-9), lessThan(abs(dir), vec3(1e-9)));
  vec3 reach = abs(inv) * max(float(frame.cursorHalf) + 0.5 + margin * 0.25, 0.0), near = -from * inv - reach, far = -from * inv + reach;
  return vec2(max(near.x, max(near.y, near.z)), min(far.x, min(far.y, far.z)));
}

// spanThrough is spanOfForm between the cursor's heights. Those are planes, so a sliver of margin is enough, unless they cut across the voxels.
vec2 spanThrough(vec3 from, vec3 dir, float margin) {
  vec2 form = spanOfForm(from, dir, margin), planes = vec2(frame.cursorHeights) + vec2(0, 1) + vec2(-1, 1) * (ROUND ? 0.5 : 0.01) * margin;
  float height = ROUND ? overCursor(from - 0.5) + 0.5 : from.z, rise = overCursor(dir);
  vec2 at = (planes - height) / (abs(rise) < 1e-9 ? 1e-9 : rise);
  return planes.x > planes.y ? vec2(1, 0) : vec2(max(form.x, min(at.x, at.y)), min(form.y, max(at.x, at.y)));
}

// march steps from distance t to the first voxel that is, or is not, in the cursor. It returns the face's normal.
bool march(vec3 from, vec3 dir, bool inside, inout float t, float end, out vec3 normal) {
  t = approach(from, dir, t);
  ivec3 cell = ivec3(floor(from + dir * t));
  vec3 inv = 1.0 / max(abs(dir), 1e-9);
  normal = -dir;
  for (int n = 0; n < CURSOR_STEPS && t <= end; n++) {
    if (inCursor(cell) == inside) return true;
    vec3 exits = abs(vec3(cell) + step(0.0, dir) - from) * inv;
    t = min(exits.x, min(exits.y, exits.z));
    normal = -sign(dir) * (t == exits.x ? vec3(1, 0, 0) : t == exits.y ? vec3(0, 1, 0) : vec3(0, 0, 1));
    cell -= ivec3(normal);
  }
  return false;
}

// withCursor draws an add as a ghost of the new voxels, and an erase as the walls of the new hole.
vec3 withCursor(vec3 shown, Surface s, Ray ray) {
  vec3 from = vec3(ray.cell - frame.cursorCell) + ray.frac, dir = ray.dir, normal;
  vec2 span = spanThrough(from, dir, 1.0);
  if (span.x > span.y || span.y < 0.0) return shown;
  if (frame.cursorOp == ADD) {
    float t = max(span.x, 0.0), end = s.kind == SKY ? span.y : min(span.y, s.distance - 0.01);
    if (march(from, dir, true, t, end, normal) && t > 0.0) return mix(shown, srgb(frame.cursorColour) * flatShading(normal, dir), 0.72);
  } else if (isRock(s) && inCursor(s.cell - frame.cursorCell)) {
    vec2 core = spanThrough(from, dir, -1.0);
    float t = max(s.distance + 0.01, core.x > core.y || frame.cursorForm >= CYLINDER ? 0.0 : core.y);
    march(from, dir, false, t, span.y + 2.0, normal);
    return mix(shown, ERASE_TINT * flatShading(normal, dir) * 0.8, 0.55);
  }
  return shown;
}
