// Which water the wind reaches.

// Voxels within which a roof keeps the wind off water.
const float SHELTER_REACH = 1024.0;

// isOpen looks straight up from the air over some water, and failing that in four slanting directions, of which two must be free.
// So waves pass under a bridge, and die away inside a cave's mouth. Leaves give no shelter.
bool isOpen(ivec3 cell) {
  vec3 up = upAtCell(cell), east = ROUND ? normalize(cross(vec3(0.01, 1, 0), up)) : vec3(1, 0, 0), north = cross(up, east);
  vec2 blur = 0.3 * (randomPair() - 0.5);
  int free = 0;
  [[dont_unroll]] for (int n = 0; free < 2 && n < 4 + free; n++) {
    vec2 lean = blur + (n == 0 ? vec2(0) : vec2(n & 2, n << 1 & 2) - 1.0);
    vec3 dir = normalize(up + lean.x * east + lean.y * north);
    Walk w = beginWalk(Ray(cell, vec3(0.5), dir), reciprocal(dir));
    uint kind = advance(w, SHELTER_REACH, WANTED_BY_LIGHT, TO_SOLID);
    if (kind == SKY || kind == SOLID && (materials[materialAt(w)].traits & TRAIT_LEAVES) != 0u) free += n == 0 ? 2 : 1;
  }
  return free >= 2;
}

// A thinned picture asks that once for each workgroup's pixels, in a pass of its own. The answer is in the news of their tile.
const uint WATER_FOUND = 1u << 24, WATER_OPEN = 2u << 24;

uint waterNewsShift(ivec2 pixel) { return uint(pixel.x >> 2 & 2 | pixel.y >> 1 & 4); }
