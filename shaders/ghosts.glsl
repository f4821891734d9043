// Marks that no surface shows: those in air, which stand for voxels that are gone, and those behind rock.

// Enough to cross the window by its empty boxes, and a few bricks cell by cell.
const uint GHOST_STEPS = 192u;

// firstMark follows a ray through the marks to the first that it enters from outside, and returns that or 0.
uint firstMark(inout Walk w) {
  uint mark = markAt(w.cell ^ w.flip), before = 1u;
  for (; (mark == 0u || before != 0u) && w.steps < GHOST_STEPS && uint(w.cell.x | w.cell.y | w.cell.z) <= uint(WINDOW_LAST); w.steps++) {
    ivec3 p = w.cell ^ w.flip;
    uint entry = entryAt(p), level = dataLevel(entry);
    int alike = level == LEVEL_NOTHING ? 64 << boxLevel(entry) : (poolWord(blockOf(entry) + slotOf(p >> level + 3u)) < BRICK_MIXED ? 8 : 1) << level;
    leave(w, w.cell | alike - 1);
    before = mark, mark = markAt(w.cell ^ w.flip);
  }
  return before == 0u ? mark : 0u;
}

// The picture pales, so that a tint has its own hue on grass and on lava alike.
vec3 paled(vec3 shown) { return mix(shown, vec3(luminance(shown)), 0.75); }

vec3 withGhosts(vec3 shown, Surface s, Ray ray) {
  bool tinted = isRock(s) && markAt(s.cell + frame.marksShift) > SELECTED;
  // The walls of a hole take its colour.
  uint hole = isRock(s) && !tinted ? markAt(s.cell + frame.marksShift + normalOf(s.face)) : 0u;
  if (hole > SELECTED) shown = mix(shown, MARK_COLOURS[hole] * (0.25 + luminance(shown)), 0.6);
  ray.cell += frame.marksShift;
  Walk w = beginWalk(ray, reciprocal(ray.dir));
  uint mark = firstMark(w);
  float before = isRock(s) ? s.distance - walked(w) : FAR; // voxels
  if (mark <= SELECTED || before < 1.5 && (tinted || hole > SELECTED)) return shown;
  return mix(shown, MARK_COLOURS[mark] * flatShading(vec3(equal(ivec3(w.crossed & 3), ivec3(0, 1, 2))) * -sign(ray.dir), ray.dir), before > 0.0 ? 0.42 : 0.24);
}
