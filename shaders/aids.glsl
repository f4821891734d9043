// What helps the user to see, over the finished picture: sections, marks, the selection and the grid.

// render.MarkColour has the same table.
const vec3 MARK_COLOURS[8] = vec3[](vec3(0), vec3(255, 184, 77) / 255.0, vec3(84, 214, 112) / 255.0, vec3(250, 214, 60) / 255.0,
  vec3(245, 84, 72) / 255.0, vec3(170, 110, 250) / 255.0, vec3(72, 170, 250) / 255.0, vec3(250, 96, 200) / 255.0);
const uint SELECTED = 1u;

uint markAt(ivec3 p) {
  if (!MARKED || any(greaterThan(uvec3(p), uvec3(0xffff)))) return 0u;
  return voxelAt(p) & 7u;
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

// gridLine is how much of a pixel a line of the grid covers. Lines fade before they crowd.
float gridLine(Surface s, Ray ray) {
  float step = float(frame.gridStep), pixel = voxelsPerPixel(s.distance);
  vec3 within = vec3(ray.cell - s.cell) + ray.frac + ray.dir * s.distance;
  vec3 at = vec3((s.cell + frame.gridShift) % frame.gridStep) + within;
  vec3 away = min(at, step - at) + vec3(axisOf(s.face)) * step;
  return (1.0 - smoothstep(0.4 * pixel, 1.1 * pixel, min(away.x, min(away.y, away.z)))) * (1.0 - smoothstep(step / 16.0, step / 5.0, pixel));
}

vec3 withAids(vec3 shown, Surface s, Ray ray) {
  if (s.kind == SECTION) shown = 0.06 + 0.22 * srgb(materials[s.material].colour);
  uint mark = frame.view == VIEW_XRAY ? markBelow(s.cell + frame.marksShift) : markAt(s.cell + frame.marksShift);
  if (mark == SELECTED) {
    shown = mix(shown, MARK_COLOURS[mark], 0.34);
  } else if (mark != 0u) {
    shown = mix(shown, MARK_COLOURS[mark] * flatShading(vec3(normalOf(s.face)), ray.dir), 0.62);
  }
  return frame.gridStep > 0 ? mix(shown, vec3(0.95), 0.4 * gridLine(s, ray)) : shown;
}
