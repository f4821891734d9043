// The one walk, for every ray. world/walk.go is its twin, and explains why the two agree bit for bit.
#include "mirror.glsl"
#include "surface.glsl"

const float MIN_SLOPE = 1e-20;
const float MIN_FRAC = 1e-9;
const float FAR = 1e9;
const int WINDOW_LAST = 0xffff;

// A ray that grazes a kilometre of ground takes a few hundred steps. The count is checked only between
// chunks, which is measurably quicker. A pass whose time is that of its slowest ray may set it lower.
#ifndef MAX_STEPS
#define MAX_STEPS 4096u
#endif

#ifndef IS_SAME_MEDIUM
#define IS_SAME_MEDIUM(a, b) (a == b)
#endif

// The places that are not made yet which a ray of light may cross, to ask for those beyond.
const uint MAX_DOUBTS = 12u;
const uint DOUBTED = 1u << 22; // marks its steps from then on, which spares a register

// In the open air, such a ray that meets nothing else is taken to reach the sky. In a cave it is dark.
bool hopeful = false;

// Adding 2^23 to a float below it leaves the nearest integer in the low bits.
// That converts both ways at the speed of an add; a real conversion is eight times slower.
const float ROUNDER = 8388608.0;
const int ROUNDER_BITS = 0x4b000000;

// A Walk is a ray mirrored so that it rises along every axis.
struct Walk {
  ivec3 flip;
  ivec3 bias;  // added to a cell, it gives the bits of ROUNDER plus the cell's distance from the start
  vec3 frac, dir, inv;
  uint hintShift;
  ivec3 cell;
  int crossed; // the bits of the last crossing's distance, with its axis in the lowest two
  uint entry, brick, steps;
  uint medium; // the clear material that it is in, or air
};

vec3 reciprocal(vec3 dir) { return 1.0 / max(abs(dir), MIN_SLOPE); }

Walk beginWalk(Ray ray, vec3 inv) {
  bvec3 down = lessThan(ray.dir, vec3(0));
  Walk w;
  w.flip = mix(ivec3(0), ivec3(WINDOW_LAST), down);
  w.cell = ray.cell ^ w.flip;
  w.bias = ROUNDER_BITS - w.cell;
  // These bounds also turn a NaN into a number, which could otherwise walk for ever.
  w.frac = min(max(mix(ray.frac, 1.0 - ray.frac, down), MIN_FRAC), 1.0);
  w.dir = min(abs(ray.dir), 1.001);
  w.inv = inv;
  w.hintShift = uint(w.flip.x & 1 | w.flip.y & 2 | w.flip.z & 4) * 3u;
  w.crossed = 0;
  w.entry = w.brick = w.steps = w.medium = 0u;
  return w;
}

float walked(Walk w) { return intBitsToFloat(w.crossed & ~3); }

bool isDoubted(Walk w) { return SKY_LIT && w.steps >= DOUBTED; }

// crossings returns when the ray reaches three planes. Each is the bits of ROUNDER plus its distance from the start, which is 1 or more.
//
// Each step must round as written, and compilers may regroup floats. `precise` forbids that, but becomes unoptimised calls on
// Metal. So each result passes through abs, which GPUs give free: none is negative, but nothing can be regrouped across it.
ivec3 crossings(Walk w, ivec3 planes) {
  vec3 t = abs(abs(intBitsToFloat(planes) - ROUNDER) - w.frac) * w.inv;
  return floatBitsToInt(t) & ~3 | ivec3(0, 1, 2);
}

// leave moves to the first voxel beyond the box that ends at last.
void leave(inout Walk w, ivec3 last) {
  ivec3 exits = crossings(w, last + 1 + w.bias);
  w.crossed = min(exits.x, min(exits.y, exits.z));
  vec3 reached = fma(vec3(intBitsToFloat(w.crossed)), w.dir, w.frac);
  // The plane behind the start is never crossed. Leaving it out in integers also keeps ROUNDER from being cancelled.
  ivec3 nearest = max(floatBitsToInt(abs(reached) + ROUNDER), ROUNDER_BITS + 1);
  w.cell = nearest - w.bias - ivec3(greaterThan(crossings(w, nearest), ivec3(w.crossed)));
}

// Where a walk stops.
const uint TO_SOLID = 0u, TO_AIR = 1u;
const uint TO_CHANGE = 2u; // at the first voxel that is not its medium
const uint TO_SHADOW = 3u; // at a solid voxel, or near one if shadows are coarse

// Voxels. Further than this from both ends of a coarse shadow ray, a 4x4x4 cell that holds anything blocks it.
const float COARSE_FROM = 40.0;

// advance returns SOLID when it finds where to stop, and may find that a little beyond reach.
uint advance(inout Walk w, float reach, uint wantTable, const uint goal) {
  ivec3 boxLast = ivec3(-1);
  for (;; w.steps++) {
    ivec3 p = w.cell ^ w.flip;
    if (any(greaterThan(w.cell, boxLast))) {
      if ((w.cell.x | w.cell.y | w.cell.z) > WINDOW_LAST || w.crossed > floatBitsToInt(reach)) return isDoubted(w) && !hopeful ? UNKNOWN : SKY;
      if ((w.steps & ~DOUBTED) >= MAX_STEPS) return UNKNOWN;
      w.entry = entryAt(p);
      if ((w.entry & WANTED) != 0u) {
        want(wantTable, p, w.entry);
        if (isUnknown(w.entry)) {
          // On its way to the sky, light asks for all that it lacks at once. A place at a time, the sun would come many frames late.
          if (!SKY_LIT || wantTable == WANTED_BY_EYE || (ROUND ? riseOf(mix(w.dir, -w.dir, bvec3(w.flip)), p) < 0.0 : w.flip.z != 0)) return UNKNOWN;
          w.steps = w.steps + MAX_STEPS / MAX_DOUBTS | DOUBTED;
        }
      }
      uint box = boxLevel(w.entry);
      boxLast = w.cell | (64 << box) - 1;
      if (dataLevel(w.entry) == LEVEL_NOTHING) {
        int page = box < 3u ? 511 : box < 6u ? 4095 : 32767;
        boxLast = min(boxLast + int((w.entry >> HINT_SHIFT >> w.hintShift & 7u) << 6u + box), w.cell | page);
      }
    }
    ivec3 last = boxLast;
    uint level = FINEST ? 0u : dataLevel(w.entry);
    bool solid = false;
    if (dataLevel(w.entry) != LEVEL_NOTHING) {
      ivec3 q = p >> level;
      w.brick = poolWord(blockOf(w.entry) + slotOf(q >> 3));
      int width = 8, beyond = 0; // cells: the aligned cube that is all alike, and how far past it is too
      int across = 1;            // cells: the width of a level layer that is all alike
      if (w.brick >= BRICK_MIXED) {
        width = 4;
        if ((w.brick >> cellOf(q) & 1u) != 0u) {
          if (COARSE_SHADOWS && goal == TO_SHADOW && walked(w) > COARSE_FROM * float(1u << level) && walked(w) < reach - COARSE_FROM && !mayBeClear(w.entry, w.brick)) return UNKNOWN;
          uint bits = poolWord(blockOf(w.entry) + brickOffset(w.brick) + wordOf(q)), bit = bitOf(q);
          solid = (bits >> bit & 1u) != 0u;
          width = (bits >> (bit & 10u) & 0x00330033u) != 0u ? 1 : 2;
          if (goal != TO_CHANGE && (bits >> (bit & 16u) & 0xffffu) == 0u) across = 4, width = bits == 0u ? 2 : 1;
          if (goal == TO_CHANGE && (~bits >> (bit & 16u) & 0xffffu) == 0u && hasOneMaterial(w.entry, w.brick)) across = 4, width = bits == ~0u ? 2 : 1;
        }
      } else if (w.brick >= BRICK_UNIFORM) {
        solid = true;
        if (goal == TO_CHANGE && (w.brick >> BRICK_DEEP_SHIFT >> (w.flip.x & 1 | w.flip.y & 2 | w.flip.z & 4) & 1u) != 0u) beyond = 56;
      } else {
        beyond = int(w.brick >> w.hintShift & 7u) << 3;
      }
      last = min((w.cell | (width << level) - 1) + (beyond << level), boxLast);
      last.xy |= (across << level) - 1;
    }
    if (goal == TO_CHANGE) {
      if (!solid) return SOLID;
      uint id = materialOf(blockOf(w.entry), w.brick, p >> level);
      if (!IS_SAME_MEDIUM(id, w.medium)) return SOLID;
    } else if (solid != (goal == TO_AIR)) {
      return isDoubted(w) ? UNKNOWN : SOLID;
    }
    leave(w, last);
  }
}

// advanceIn goes on to whatever ends the walk's medium. Air has a loop of its own, which reads no materials.
uint advanceIn(inout Walk w, float reach, uint wantTable, const uint goalInAir) {
  return MEDIA && w.medium != 0u ? advance(w, reach, wantTable, TO_CHANGE) : advance(w, reach, wantTable, goalInAir);
}

// materialAt returns the material that a walk stopped at, which is air if it has just left its medium.
uint materialAt(Walk w) {
  uint level = dataLevel(w.entry);
  ivec3 q = (w.cell ^ w.flip) >> level;
  if ((MEDIA || SUBSURFACE) && w.medium != 0u && (level == LEVEL_NOTHING || !isSolid(blockOf(w.entry), w.brick, q))) return 0u;
  return materialOf(blockOf(w.entry), w.brick, q);
}

Surface surfaceOf(Walk w, uint kind) {
  Surface s;
  uint axis = uint(w.crossed & 3);
  s.cell = w.cell ^ w.flip;
  s.distance = walked(w);
  s.face = axis << 1 | uint((axis == 0u ? w.flip.x : axis == 1u ? w.flip.y : w.flip.z) == 0);
  s.kind = kind;
  s.level = dataLevel(w.entry) % LEVEL_NOTHING;
  s.steps = w.steps;
  s.rounded = false, s.normal = vec3(0);
  s.material = kind == SOLID ? materialAt(w) : 0u;
  return s;
}
