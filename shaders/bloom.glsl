// The bloom's pyramid. Level 0 is the coarsest, and each level has two planes: its light, and
// the glow that it and all coarser levels scatter. render/internal/grade/bloom.go is the twin.

layout(std430, binding = BLOOM_BINDING) BLOOM_ACCESS buffer Bloom { uint pyramid[]; };

const int LIGHT = 0, GLOW = 1;

// finestLevel is the last whose cells are well over a pixel wide.
int finestLevel() { return clamp(findMSB(min(push.width, push.height) / 12), 0, BLOOM_LEVELS - 1); }

ivec2 cellsOf(int level) { return frame.grade.bloomCells << level; }

// cellIndex repeats the border. With kernels this small that reflects the light, and none is lost. A panorama's sides meet.
int cellIndex(int level, int plane, ivec2 cell) {
  ivec2 cells = cellsOf(level);
  if (ALL_ROUND) cell.x = (cell.x + cells.x) % cells.x;
  cell = clamp(cell, ivec2(0), cells - 1);
  int coarser = frame.grade.bloomCells.x * frame.grade.bloomCells.y * (0x55555555 & (1 << 2 * level) - 1);
  return 2 * coarser + (plane * cells.y + cell.y) * cells.x + cell.x;
}

vec3 cellAt(int level, int plane, ivec2 cell) { return unpackShared(pyramid[cellIndex(level, plane, cell)]); }

// bloomed takes from a pixel the light that the lens scatters, and gives it what others have scattered.
vec3 bloomed(vec3 radiance, vec2 uv) {
  int level = finestLevel();
  vec2 at = uv * vec2(cellsOf(level)) - 0.5, f = fract(at);
  ivec2 corner = ivec2(floor(at));
  return radiance * frame.grade.bloomKept[level] + mix(
    mix(cellAt(level, GLOW, corner), cellAt(level, GLOW, corner + ivec2(1, 0)), f.x),
    mix(cellAt(level, GLOW, corner + ivec2(0, 1)), cellAt(level, GLOW, corner + 1), f.x), f.y);
}
