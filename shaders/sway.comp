#version 460
// Rewrites the bricks of chunks that sway, from lists of their loose voxels at rest. render/internal/wind makes those, and describes them.
// A row of workgroups has one chunk. push.samples is the step, and push.stride the first job.
#include "frame.glsl"
#define POOL_ACCESS
#include "mirror.glsl"
#include "wind.glsl"

struct Job {
  ivec3 corner; uint block;
  uint packets, places, bricks, materials;
  uint obstacles, packetCount, brickCount, scratch;
};

layout(std430, binding = 7) readonly buffer Jobs { Job jobs[]; };

// A word for each voxel of each loose brick, in the order of its bits. It is all zeros between uses.
layout(std430, binding = 8) buffer Landed { uint landed[]; };
layout(std430, binding = 9) buffer LandedFours { uvec4 landedFours[]; }; // the same buffer

const uint MOVE = 0u, PACK = 1u, HINT = 2u;

void setPoolWord(uint address, uint value) {
  uint page = POOL_PAGES == 1u ? 0u : address >> PAGE_SHIFT, word = POOL_PAGES == 1u ? address : address & ((1u << PAGE_SHIFT) - 1u);
  if (page == 0u) pool0[word] = value;
  else if (page == 1u) pool1[word] = value;
  else if (page == 2u) pool2[word] = value;
  else pool3[word] = value;
}

Job job;

const int APRON = 32, OBSTACLE_APRON = 16, OBSTACLE_SIDE = 96;
const uint CLOTH_BIT = 1u << 23, FIRST_DIAGONAL = 64u;

bool isObstacle(ivec3 p) {
  p += OBSTACLE_APRON;
  return (poolWord(job.block + job.obstacles + uint((p.x >> 5) + 3 * (p.y + OBSTACLE_SIDE * p.z))) >> (p.x & 31) & 1u) != 0u;
}

// shiftOf returns how far a loose voxel of the chunk moves. Plants may lean into what is still, but cloth slides along it.
ivec3 shiftOf(ivec3 p, int level, bool cloth) {
  ivec3 cell = job.corner + p;
  vec3 push = vec3(pushAt(cell, vec3(0)), 0);
  if (cloth) {
    vec2 ripple = vec2(0), along = frame.wind.heading;
    for (int n = 0; n < 2; n++) {
      float angle = angleAt(frame.wind.ripples[n], cell, vec3(0));
      ripple += length(frame.wind.ripples[n].push) * vec2(sin(angle), cos(angle));
    }
    ripple *= frame.wind.flutter;
    // A ripple runs downwind, and so moves the cloth only across that, or it would be seen to stretch.
    float billow = frame.wind.flutter * sin(angleAt(frame.wind.ripples[2], cell, vec3(0)));
    push = vec3(0.5 * push.xy + vec2(-along.y, along.x) * ripple.x + 0.45 * along * billow, 0.42 * ripple.y);
  }
  ivec3 shift = ivec3(floor(clamp(inGrid(push, cell), -1.0, 1.0) * frame.wind.bends[level] + 0.5)), free = ivec3(0);
  if (!cloth) return shift;
  [[unroll]] for (int axis = 0; axis < 3; axis++) {
    ivec3 step = ivec3(equal(ivec3(axis), ivec3(0, 1, 2))) * sign(shift);
    while (free[axis] != shift[axis] && !isObstacle(p + free + step)) free += step;
  }
  return free;
}

// Where several voxels land in one place the greatest word stays, whichever comes first. One that only fills a gap lacks this bit.
const uint OWN_PLACE = 1u << 16;

void land(ivec3 p, uint word) {
  if (uint(p.x | p.y | p.z) >= 64u) return;
  uint place = poolWord(job.block + job.places + slotOf(p >> 3));
  if (place != 0u) atomicMax(landed[(job.scratch + place - 1u) << 9 | wordOf(p) << 5 | bitOf(p)], word);
}

// move lands a loose voxel. Where a neighbour moves differently, it also fills the way to where it would be beside that, so nothing tears.
void move(uint packet) {
  uint word = poolWord(packet + gl_LocalInvocationIndex), cube = poolWord(packet), links = word >> 16 & 127u;
  if (gl_LocalInvocationIndex == 0u || word == 0u) return;
  ivec3 p = ivec3(uvec3(cube, cube >> 8, cube >> 16) & 255u) + ivec3(uvec3(word, word >> 4, word >> 8) & 15u) - APRON, own = ivec3(0), gap = ivec3(0);
  uint material = poolWord(job.block + job.materials + (word >> 24));
  bool diagonal = links >= FIRST_DIAGONAL;
  int way = 14 + int(links - FIRST_DIAGONAL) / 3;
  // One loop, so that a voxel's shift is worked out by the very same code for it and for its neighbours.
  [[dont_unroll]] for (int n = 0; n < (diagonal ? 2 : 4); n++) {
    int link = n == 0 ? 2 : diagonal ? int(links - FIRST_DIAGONAL) % 3 + 1 : int(links >> 2 * (n - 1) & 3u);
    ivec3 beside = diagonal && n > 0 ? ivec3(way % 3, way / 3 % 3, way / 9) - 1 : ivec3(equal(ivec3(n), ivec3(1, 2, 3)));
    if (link != 0) {
      ivec3 shift = shiftOf(p + beside, int(word >> 12 & 15u) + link - 2, (word & CLOTH_BIT) != 0u);
      if (n == 0) own = shift, land(p + own, material | OWN_PLACE);
      if (!diagonal) gap += beside * max(shift - own, 0);
      for (ivec3 at = own; at != shift; land(p + at, material)) {
        ivec3 left = sign(shift - at);
        at += ivec3(left.x, left.x == 0 ? left.y : 0, left.xy == ivec2(0) ? left.z : 0);
      }
    }
  }
  // A sheet that stretches two ways at once would have a hole at the corner.
  if (gap != ivec3(0)) land(p + own + gap, material);
}

// A loose brick's palette has at most 255 materials that arrive and 512 that are still.
const int MOST_PLANES = 10;

// pack turns what has landed in 32 voxels of a brick into one word of its occupancy, and one of each plane.
void pack(uint place, uint word) {
  uint brick = job.block + (poolWord(job.block + job.bricks + place) >> 9), first = (job.scratch + place) << 7 | word << 3;
  uvec4 fours[8], any = uvec4(0);
  [[unroll]] for (uint n = 0u; n < 8u; n++) fours[n] = landedFours[first + n], any |= fours[n];
  uint still = poolWord(brick - 16u + word), filled = 0u;
  if (any != uvec4(0)) {
    uint head = poolWord(brick + 16u), planeCount = head & 15u, palette = brick + 17u + 16u * planeCount, planes[MOST_PLANES];
    [[unroll]] for (int n = 0; n < MOST_PLANES; n++) planes[n] = 0u;
    [[unroll]] for (uint n = 0u; n < 8u; n++) {
      uvec4 bits = min(fours[n], 1u) << uvec4(0, 1, 2, 3) + 4u * n;
      filled |= bits.x | bits.y | bits.z | bits.w, fours[n] &= 0xffffu;
      landedFours[first + n] = uvec4(0);
    }
    uint left = planeCount == 0u ? 0u : filled & ~still;
    [[dont_unroll]] for (uint index = 0u; left != 0u && index < (head >> 5 & 0x7ffu); index++) {
      uvec4 id = uvec4(poolWord(palette + (index >> 1)) >> (index << 4 & 16u) & 0xffffu), bits = uvec4(0);
      [[unroll]] for (uint n = 0u; n < 8u; n++) bits |= mix(uvec4(0), uvec4(1, 2, 4, 8) << 4u * n, equal(fours[n], id));
      uint its = (bits.x | bits.y | bits.z | bits.w) & left;
      [[unroll]] for (int n = 0; n < MOST_PLANES; n++) planes[n] |= (index >> n & 1u) != 0u ? its : 0u;
      left &= ~its;
    }
    [[unroll]] for (uint n = 0u; n < uint(MOST_PLANES); n++) {
      if (n < planeCount) setPoolWord(brick + 17u + 16u * n + word, poolWord(brick + 17u + 16u * n + word) & still | planes[n]);
    }
  }
  setPoolWord(brick + word, still | filled);
}

shared uint occupied[16];
shared uvec2 blocked[64], counts[64][3];

// tableWord returns a slot's word, without hints.
uint tableWord(uint slot) {
  uint place = poolWord(job.block + job.places + slot), word = poolWord(job.block + slot);
  if (place == 0u) return word >= BRICK_UNIFORM ? word : 0u;
  uint at = poolWord(job.block + job.bricks + place - 1u) >> 9, cells = 0u;
  [[unroll]] for (uint n = 0u; n < 8u; n++) cells |= min(poolWord(job.block + at + 2u * n) | poolWord(job.block + at + 2u * n + 1u), 1u) << n;
  return cells == 0u ? 0u : BRICK_MIXED | at << 8 | cells;
}

// hint writes the chunk's table, so that rays cross its air as quickly as at rest. addHints in render/internal/mirror is its twin.
// A thread has one layer of bricks for one octant, as 64 bits.
void hint() {
  uint me = gl_LocalInvocationIndex, octant = me >> 3, z = me & 7u, words[8];
  if (me < 16u) occupied[me] = 0u;
  barrier();
  [[unroll]] for (uint n = 0u; n < 8u; n++) words[n] = tableWord(me + 64u * n);
  [[unroll]] for (uint n = 0u; n < 8u; n++) atomicOr(occupied[2u * n + (me >> 5)], min(words[n], 1u) << (me & 31u));
  barrier();
  uvec2 b = uvec2(occupied[2u * z], occupied[2u * z + 1u]), ones = uvec2(0), twos = uvec2(0), fours = uvec2(0);
  uint ahead = (octant & 4u) == 0u ? min(z + 1u, 7u) : max(z, 1u) - 1u;
  for (int round = 0; round < 7; round++) {
    b |= (octant & 1u) == 0u ? b >> 1 & 0x7f7f7f7fu : b << 1 & 0xfefefefeu;
    b |= (octant & 2u) == 0u ? uvec2(b.x >> 8 | b.y << 24, b.y >> 8) : uvec2(b.x << 8, b.y << 8 | b.x >> 24);
    blocked[me] = b;
    barrier();
    b |= blocked[octant << 3 | ahead];
    barrier();
    fours ^= twos & ones & ~b, twos ^= ones & ~b, ones ^= ~b;
  }
  counts[me] = uvec2[](ones, twos, fours);
  barrier();
  [[unroll]] for (uint n = 0u; n < 8u; n++) {
    uint hints = 0u;
    for (uint bit = 0u; bit < 24u; bit++) hints |= (counts[bit / 3u << 3 | n][bit % 3u][me >> 5] >> (me & 31u) & 1u) << bit;
    setPoolWord(job.block + me + 64u * n, words[n] != 0u ? words[n] : hints);
  }
}

void main() {
  job = jobs[uint(push.stride) + push.firstRow / 8u + gl_WorkGroupID.y];
  if (push.samples == HINT) {
    hint();
  } else if (push.samples == MOVE) {
    for (uint n = gl_WorkGroupID.x; n < job.packetCount; n += gl_NumWorkGroups.x) move(job.block + job.packets + 64u * n);
  } else {
    for (uint n = 4u * gl_WorkGroupID.x + (gl_LocalInvocationIndex >> 4); n < job.brickCount; n += 4u * gl_NumWorkGroups.x) pack(n, gl_LocalInvocationIndex & 15u);
  }
}
