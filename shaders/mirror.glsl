// The GPU's copy of the world. render/internal/mirror writes these layouts and describes them.

// Pages of the pool that exist. With one, as on any real GPU, a read is a single load.
layout(constant_id = 0) const uint POOL_PAGES = 1u;
layout(constant_id = 1) const uint PAGE_SHIFT = 25u; // log2 of the words in a page

// Only the pass that sways writes to the pool.
#ifndef POOL_ACCESS
#define POOL_ACCESS readonly
#endif

layout(std430, binding = 1) readonly buffer Directory { uint directory[]; };
layout(std430, binding = 2) POOL_ACCESS buffer Pool0 { uint pool0[]; };
layout(std430, binding = 3) POOL_ACCESS buffer Pool1 { uint pool1[]; };
layout(std430, binding = 4) POOL_ACCESS buffer Pool2 { uint pool2[]; };
layout(std430, binding = 5) POOL_ACCESS buffer Pool3 { uint pool3[]; };
layout(std430, binding = 6) buffer Wants { uint wants[]; };

uint poolWord(uint address) {
  if (POOL_PAGES == 1u) return pool0[address];
  uint page = address >> PAGE_SHIFT, word = address & ((1u << PAGE_SHIFT) - 1u);
  if (page == 0u) return pool0[word];
  if (POOL_PAGES == 2u || page == 1u) return pool1[word];
  if (POOL_PAGES == 3u || page == 2u) return pool2[word];
  return pool3[word];
}

// The window that rays are in, and the eye's cell there. Only shells.glsl has any but the near one.
#ifndef SHELL
#define SHELL 0u
#define SHELL_EYE push.eyeCell
#define SHELL_ASKS true
#define SHELL_DETAIL frame.lightDetail
#endif

// A directory entry.
const uint LEVEL_PAGE = 7u;    // as a box level: the entry is a page of finer ones
const uint LEVEL_NOTHING = 7u; // as a data level: air
const uint WANTED = 64u;
const uint UNKNOWN_BLOCK = 128u; // with LEVEL_NOTHING: not air but not yet made
const uint HINT_SHIFT = 8u;      // air has three bits for each octant: the boxes beyond it in its page that are air too

uint boxLevel(uint entry) { return entry & 7u; }
uint dataLevel(uint entry) { return entry >> 3 & 7u; }
uint blockOf(uint entry) { return entry >> 7 << 6; }

bool isUnknown(uint entry) { return (entry & (7u << 3 | UNKNOWN_BLOCK)) == (LEVEL_NOTHING << 3 | UNKNOWN_BLOCK); }

uint slotOf(ivec3 p) { return uint(p.x & 7 | (p.y & 7) << 3 | (p.z & 7) << 6); }

uint entryAt(ivec3 p) {
  uint entry = directory[p.x >> 12 | p.y >> 12 << 4 | p.z >> 12 << 8 | int(SHELL) << 12];
  if (boxLevel(entry) == LEVEL_PAGE) {
    entry = directory[blockOf(entry) + slotOf(p >> 9)];
    if (boxLevel(entry) == LEVEL_PAGE) entry = directory[blockOf(entry) + slotOf(p >> 6)];
  }
  return entry;
}

// A brick's word in its chunk's table.
const uint BRICK_MIXED = 1u << 31;
const uint BRICK_UNIFORM = 1u << 30;
const uint BRICK_DEEP_SHIFT = 16u; // a uniform brick that is clear has a bit for each octant in which the rest of the chunk is the same
const uint BRICK_CLEAR = 16u;      // in the word that counts a mixed brick's planes
const uint LIGHT_SLOT_WORD = 512u; // follows the table

uint brickOffset(uint brick) { return brick >> 8 & 0x3fffffu; }
uint cellOf(ivec3 q) { return uint(q.x >> 2 & 1 | q.y >> 1 & 2 | q.z & 4); }
uint wordOf(ivec3 q) { return cellOf(q) << 1 | uint(q.z >> 1 & 1); }
uint bitOf(ivec3 q) { return uint(q.x & 3 | (q.y & 3) << 2 | (q.z & 1) << 4); }

bool isSolid(uint block, uint brick, ivec3 q) {
  return brick >= BRICK_MIXED ? (poolWord(block + brickOffset(brick) + wordOf(q)) >> bitOf(q) & 1u) != 0u : brick >= BRICK_UNIFORM;
}

// mayBeClear reports whether a mixed brick has any material that lets light through.
bool mayBeClear(uint entry, uint brick) { return GLASS && (poolWord(blockOf(entry) + brickOffset(brick) + 16u) & BRICK_CLEAR) != 0u; }

bool hasOneMaterial(uint entry, uint brick) { return (poolWord(blockOf(entry) + brickOffset(brick) + 16u) & 15u) == 0u; }

// materialOf returns the material of solid cell q of a brick.
uint materialOf(uint block, uint brick, ivec3 q) {
  if (brick < BRICK_MIXED) return brick & 0xffffu;
  uint head = block + brickOffset(brick) + 16u, first = poolWord(head), planes = first & 15u;
  if (planes == 0u) return first >> 16;
  uint index = 0u;
  for (uint i = 0u; i < planes; i++) index |= (poolWord(head + 1u + i * 16u + wordOf(q)) >> bitOf(q) & 1u) << i;
  return poolWord(head + 1u + planes * 16u + (index >> 1)) >> (index << 4 & 16u) & 0xffffu;
}

// voxelIn returns the material of one voxel, given its entry. What has not arrived is air.
uint voxelIn(uint entry, ivec3 p) {
  if (dataLevel(entry) == LEVEL_NOTHING) return 0u;
  p >>= dataLevel(entry);
  uint brick = poolWord(blockOf(entry) + slotOf(p >> 3));
  return isSolid(blockOf(entry), brick, p) ? materialOf(blockOf(entry), brick, p) : 0u;
}

uint voxelAt(ivec3 p) {
  p = clamp(p, 0, 0xffff);
  return voxelIn(entryAt(p), p);
}

// isFilled has no branch, so the reads of several calls wait for memory together. It reads word 0 in place of none.
bool isFilled(uint entry, ivec3 p) {
  p >>= dataLevel(entry);
  bool stored = dataLevel(entry) != LEVEL_NOTHING;
  uint brick = poolWord(stored ? blockOf(entry) + slotOf(p >> 3) : 0u) & (stored ? ~0u : 0u);
  uint bits = poolWord(brick >= BRICK_MIXED ? blockOf(entry) + brickOffset(brick) + wordOf(p) : 0u);
  return (brick >= BRICK_MIXED ? bits >> bitOf(p) & 1u : brick >> 30) != 0u;
}

// A Home is a voxel with its entry, which spares its neighbours in the same chunk the directory.
struct Home {
  ivec3 cell;
  uint entry;
};

Home homeAt(ivec3 p) { return Home(p, entryAt(p)); }

uint entryNear(Home home, ivec3 p) {
  ivec3 apart = p ^ home.cell;
  return uint(apart.x | apart.y | apart.z) < 64u ? home.entry : entryAt(clamp(p, 0, 0xffff));
}

uint voxelNear(Home home, ivec3 p) { return voxelIn(entryNear(home, p), p); }
bool isAirNear(Home home, ivec3 p) { return !isFilled(entryNear(home, p), p); }

// Wants are two hash tables in each shell, for the eye's rays and for all others. A collision
// loses a report, which the next frame makes again.
const uint WANT_SLOTS = 4096u;
const uint WANTED_BY_EYE = 0u, WANTED_BY_LIGHT = WANT_SLOTS;

// levelForLight is the coarsest that will do for light at a voxel. Each doubling of the distance takes one level off.
uint levelForLight(ivec3 p) { return uint(findMSB(uint(2.0 * length(vec3(p - SHELL_EYE)) / SHELL_DETAIL) | 1u)); }

// want reports where a ray entered an entry's box, to a quarter of the box's width or to the level that will do.
void want(uint table, ivec3 p, uint entry) {
  uint level = boxLevel(entry), enough = table == WANTED_BY_LIGHT ? min(levelForLight(p), 6u) : 0u;
  bool air = dataLevel(entry) == LEVEL_NOTHING && entry < UNKNOWN_BLOCK;
  if (!SHELL_ASKS || enough > 0u && (air ? level : dataLevel(entry)) <= enough) return;
  uint coarse = clamp(enough, max(level, 2u) - 2u, level);
  uvec3 chunk = uvec3(p) >> (6u + coarse) << coarse;
  // Above level 0, the lowest set bit of x gives the level.
  uint key = chunk.x | chunk.y << 10 | chunk.z << 20 | (coarse == 0u ? 1u << 30 : 1u << 31 | 1u << coarse >> 1);
  uint slot = SHELL * 2u * WANT_SLOTS + table + (key * 2654435761u >> 20);
  if (wants[slot] == 0u) wants[slot] = key;
}
