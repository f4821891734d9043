// Choosing a point on a glowing voxel. The including kernel defines LIGHTS_BINDING.

// A LitChunk is a chunk with glowing faces, and its column of the alias table over all such chunks.
struct LitChunk {
  float threshold;
  uint alias;
  float density; // the chance of choosing a point on one of its faces, per square voxel
  uint count;
  uint faces;    // address in the pool; two words a face
  uint cornerXY, cornerZLevel, unused;
};

layout(std430, binding = LIGHTS_BINDING) readonly buffer Lights { LitChunk litChunks[]; };

struct Emitter {
  vec3 offset; // from the point being lit
  vec3 normal;
  vec3 radiance;
  float density;
};

// chooseEmitter turns four random words into a point, as seen from a ray's start.
Emitter chooseEmitter(uvec4 random, Ray from) {
  uint slot, rest;
  umulExtended(random.x, frame.lightSlots, slot, rest);
  if (float(random.y >> 8) * exp2(-24.0) >= litChunks[slot].threshold) slot = litChunks[slot].alias;
  uint index;
  umulExtended(random.z, litChunks[slot].count, index, rest);
  uint address = litChunks[slot].faces + 2u * index, place = poolWord(address);
  uint xy = litChunks[slot].cornerXY, zLevel = litChunks[slot].cornerZLevel, level = zLevel >> 16, face = place >> 18;
  ivec3 cell = ivec3(xy & 0xffffu, xy >> 16, zLevel & 0xffffu) + (ivec3(uvec3(place, place >> 6, place >> 12) & 63u) << level);

  vec2 uv = (vec2(random.w & 0xffffu, random.w >> 16) + 0.5) * exp2(-16.0);
  float side = float(1u - (face & 1u));
  vec3 within = face < 2u ? vec3(side, uv) : face < 4u ? vec3(uv.x, side, uv.y) : vec3(uv, side);

  Emitter e;
  e.offset = vec3(cell - from.cell) + within * float(1u << level) - from.frac;
  e.normal = vec3(normalOf(face));
  e.radiance = emitted(materials[poolWord(address + 1u)]);
  e.density = litChunks[slot].density;
  return e;
}

// emitterDensity is the density with which chooseEmitter picks a point of the chunk a walk ended in.
float emitterDensity(Walk w) { return litChunks[poolWord(blockOf(w.entry) + LIGHT_SLOT_WORD)].density; }
