// What helps the user to see, over the finished picture: sections, marks, the selection, dimming and the grids.

// render.MarkColour has the same table.
const vec3 MARK_COLOURS[12] = vec3[](vec3(0), vec3(255, 184, 77) / 255.0, vec3(84, 214, 112) / 255.0, vec3(250, 214, 60) / 255.0,
  vec3(245, 84, 72) / 255.0, vec3(170, 110, 250) / 255.0, vec3(72, 170, 250) / 255.0, vec3(250, 96, 200) / 255.0,
  vec3(0), vec3(255, 138, 30) / 255.0, vec3(44, 62, 214) / 255.0, vec3(140, 16, 56) / 255.0);
const uint SELECTED = 1u, IN_FOCUS = 8u;

// markOrFocusAt is IN_FOCUS for a voxel that is in focus and has no mark.
uint markOrFocusAt(ivec3 p) {
  if (!MARKED || any(greaterThan(uvec3(p), uvec3(0xffff)))) return 0u;
  return voxelAt(p);
}

uint markAt(ivec3 p) {
  uint mark = markOrFocusAt(p);
  return mark == IN_FOCUS ? 0u : min(mark, 11u);
}

// Voxels under a cave's roof that an X-ray looks for a marked floor.
const int TALLEST_CAVE = 256;

// markBelow returns the first mark at or under a voxel of air, but for the selection, which tints only itself.
uint markBelow(ivec3 p) {
  if (markAt(p) == SELECTED) return SELECTED;
  for (int last = p.z - TALLEST_CAVE; MARKED && p.z > last && all(lessThanEqual(uvec3(p), uvec3(0xffff))); p.z--) {
    uint entry = entryAt(p), level = dataLevel(entry);
    if (level == LEVEL_NOTHING) {
      p.z &= ~63;
    } else if (poolWord(blockOf(entry) + slotOf(p >> level + 3u)) < BRICK_UNIFORM) {
      p.z &= ~7;
    } else {
      uint mark = markAt(p);
      if (mark > SELECTED) return mark;
    }
  }
  return 0u;
}

// lineCover is how much of a pixel a line covers, from so many voxels away. Lines fade before they crowd.
float lineCover(float away, float step, float pixel, float crowded) {
  return (1.0 - smoothstep(0.4 * pixel, 1.1 * pixel, away)) * (1.0 - smoothstep(step / (3.2 * crowded), step / crowded, pixel));
}

// A GPU's arctangent is coarse near zero, where a planet's angles are.
float fineAngle(float y, float x) { return abs(y) < 0.02 * x ? y / x * (1.0 - y * y / (3.0 * x * x)) : atan(y, x); }

// graticuleLine is gridLine for a globe's meridians and parallels. Its angles are counted from the eye's.
float graticuleLine(Surface s, Ray ray, float step, float crowded) {
  vec3 p = atEye(offsetOf(ray.cell, ray.frac) + ray.dir * s.distance);
  float sine = frame.globe.up.y, cosine = frame.globe.north.y, radius = frame.globe.radius + frame.globe.height + p.z;
  float fromAxis = radius * cosine - p.y * sine, further = p.x * p.x / max(length(vec2(fromAxis, p.x)) + fromAxis, 1e-3);
  vec2 at = vec2(fineAngle(p.x, fromAxis) * float(frame.gridShift.z), fineAngle(p.y - further * sine, radius + further * cosine) * frame.globe.radius);
  at += vec2(frame.gridShift.xy) / 256.0;
  vec2 away = abs(at - step * round(at / step));
  return lineCover(min(away.x, away.y), step, voxelsPerPixel(s.distance), crowded);
}

// gridLine is how much of a pixel a line of the grid covers.
float gridLine(Surface s, Ray ray, int voxels, float crowded) {
  float step = float(voxels), pixel = voxelsPerPixel(s.distance);
  vec3 within = vec3(ray.cell - s.cell) + ray.frac + ray.dir * s.distance;
  vec3 at = vec3(ROUND ? ivec3(0) : (s.cell + frame.gridShift) % voxels) + within;
  vec3 away = min(at, step - at) + vec3(axisOf(s.face)) * step;
  return lineCover(min(away.x, min(away.y, away.z)), step, pixel, crowded);
}

vec3 withAids(vec3 shown, Surface s, Ray ray) {
  if (s.kind == SECTION && frame.view != VIEW_XRAY) shown = 0.06 + 0.22 * srgb(materials[s.material].colour);
  uint mark = frame.view == VIEW_XRAY ? markBelow(s.cell + frame.marksShift) : markAt(s.cell + frame.marksShift);
  if (mark == SELECTED) {
    shown = mix(shown, MARK_COLOURS[mark], 0.34);
  } else if (mark != 0u) {
    shown = mix(shown, MARK_COLOURS[mark] * flatShading(vec3(normalOf(s.face)), ray.dir), 0.62);
  }
  // The material decides whether an edge is dark or light, since noise in the light would make it flicker.
  if (frame.edges != 0u) shown = mix(shown, greatest(materials[s.material].colour) > 0.03 ? 0.3 * shown : vec3(0.4), 0.55 * gridLine(s, ray, 1, 2.5));
  if (frame.gridStep <= 0) return shown;
  return mix(shown, vec3(0.95), 0.4 * (ROUND ? graticuleLine(s, ray, float(frame.gridStep), 5.0) : gridLine(s, ray, frame.gridStep, 5.0)));
}

// withDimming leaves enough of the surroundings to work against.
vec3 withDimming(vec3 shown, Surface s) {
  if ((frame.dim & 1u) == 0u || isRock(s) && markOrFocusAt(s.cell + frame.marksShift) != 0u) return shown;
  return 0.42 * mix(shown, vec3(luminance(shown)), 0.65);
}

// render.GroundSquare has the same number.
const float GROUND_SQUARE = 10.0;

// groundLines is how much of a pixel, which spans so many voxels along each axis, lines a step apart cover.
float groundLines(vec2 at, vec2 pixel, float step) {
  vec2 away = abs(at - step * round(at / step));
  vec2 line = (1.0 - smoothstep(0.3 * pixel, 1.1 * pixel, away)) * (1.0 - smoothstep(vec2(step / 12.0), vec2(step / 3.0), pixel));
  return max(line.x, line.y);
}

// withGround draws the grid wherever no voxel is before it.
vec3 withGround(vec3 shown, Surface s, Ray ray) {
  vec2 size = vec2(frame.groundMax.xy - frame.groundMin.xy);
  if (size.x <= 0.0 || abs(ray.dir.z) < 1e-4) return shown;
  vec3 from = vec3(ray.cell - frame.groundMin) + ray.frac;
  float distance = -from.z / ray.dir.z, pixel = voxelsPerPixel(distance);
  if (distance <= 0.0 || isRock(s) && s.distance < distance - pixel) return shown;
  vec2 at = from.xy + ray.dir.xy * distance, span = pixel * sqrt(1.0 + ray.dir.xy * ray.dir.xy / (ray.dir.z * ray.dir.z));
  vec2 inside = smoothstep(0.0, 0.16, 0.5 - abs(at / size - 0.5));
  float ink = max(0.22 * groundLines(at, span, GROUND_SQUARE), 0.08 * groundLines(at, span, 1.0));
  return mix(shown, vec3(luminance(shown) > 0.55 ? 0.1 : 0.9), ink * inside.x * inside.y);
}
