#version 460
// Makes one plane of one level of the bloom's pyramid: push.stride is twice the level, plus the plane.
// Every pixel counts in full, with no threshold, so a star one pixel wide keeps its light and does not flicker.
#include "frame.glsl"
#define LENS_BINDING 2
#define LENS_ACCESS readonly
#include "lens.glsl"
#define BLOOM_BINDING 3
#define BLOOM_ACCESS
#include "bloom.glsl"

layout(std430, binding = 1) readonly buffer Picture { vec4 picture[]; };

// underCell is the mean of the picture over a cell. Both are measured in pixels times cells, which is exact.
vec3 underCell(ivec2 cell, ivec2 cells) {
  ivec2 size = ivec2(push.width, push.height), from = cell * size, to = from + size, first = from / cells, last = (to - 1) / cells;
  vec3 sum = vec3(0);
  for (int y = first.y; y <= last.y; y++) {
    for (int x = first.x; x <= last.x; x++) {
      ivec2 pixel = ivec2(x, y);
      vec2 overlap = vec2(min((pixel + 1) * cells, to) - max(pixel * cells, from));
      vec3 light = picture[indexOf(pixel)].rgb;
      if (LENS_BLUR) light = throughLens(light, blurAt(pixel >> 1));
      sum += mix(vec3(0), min(light, MAX_SHARED), greaterThan(light, vec3(0))) * (overlap.x * overlap.y);
    }
  }
  return sum / (float(size.x) * float(size.y));
}

vec3 halved(int finer, ivec2 cell) {
  const vec4 WEIGHTS = vec4(1, 3, 3, 1) / 8.0;
  vec3 sum = vec3(0);
  for (int n = 0; n < 16; n++) sum += cellAt(finer, LIGHT, 2 * cell - 1 + ivec2(n & 3, n >> 2)) * (WEIGHTS[n & 3] * WEIGHTS[n >> 2]);
  return sum;
}

vec3 filtered(int level, int plane, ivec2 centre, vec3 across, vec3 down) {
  vec3 sum = vec3(0);
  for (int n = 0; n < 9; n++) sum += cellAt(level, plane, centre - 1 + ivec2(n % 3, n / 3)) * (across[n % 3] * down[n / 3]);
  return sum;
}

// doubling is a quadratic B-spline, a quarter of a coarser cell from that one's middle.
vec3 doubling(int cell) { return ((cell & 1) == 0 ? vec3(9, 22, 1) : vec3(1, 22, 9)) / 32.0; }

void main() {
  const vec3 SOFTENING = vec3(0.3, 0.4, 0.3);
  int level = push.stride >> 1, plane = push.stride & 1;
  ivec2 cell = thisPixel();
  if (!within(cell, cellsOf(level))) return;
  vec3 light;
  if (plane == GLOW) {
    light = frame.grade.bloomWeights[level] * filtered(level, LIGHT, cell, SOFTENING, SOFTENING);
    if (level > 0) light += filtered(level - 1, GLOW, cell >> 1, doubling(cell.x), doubling(cell.y));
  } else if (level == finestLevel()) {
    light = underCell(cell, cellsOf(level));
  } else {
    light = halved(level + 1, cell);
  }
  pyramid[cellIndex(level, plane, cell)] = packShared(light, 0.5);
}
