// Small forms of colours and directions. A dither is from 0 to 1: a random one makes rounding
// unbiased, which matters where a value is rounded again every frame.

const float MAX_HALF = 65000.0;

// Three nine-bit mantissas under one five-bit exponent, from 2^-28 to 4,096.
const float MAX_SHARED = 4080.0;

uint packShared(vec3 c, float dither) {
  c = clamp(c, 0.0, MAX_SHARED);
  // The margin leaves room to round up.
  int exponent = max((floatBitsToInt(max(c.r, max(c.g, c.b)) * 1.002) >> 23) - 107, 0);
  uvec3 m = uvec3(c * intBitsToFloat((155 - exponent) << 23) + dither);
  return min(m.r, 511u) | min(m.g, 511u) << 9 | min(m.b, 511u) << 18 | uint(exponent) << 27;
}

vec3 unpackShared(uint p) { return vec3(uvec3(p, p >> 9, p >> 18) & 511u) * uintBitsToFloat(((p >> 27) + 99u) << 23); }

// A unit vector, folded onto an octahedron.
uint packDirection(vec3 d) {
  d /= abs(d.x) + abs(d.y) + abs(d.z);
  return packSnorm2x16(d.z >= 0.0 ? d.xy : (1.0 - abs(d.yx)) * mix(vec2(-1), vec2(1), greaterThanEqual(d.xy, vec2(0))));
}

vec3 unpackDirection(uint p) {
  vec3 d = vec3(unpackSnorm2x16(p), 0);
  d.z = 1.0 - abs(d.x) - abs(d.y);
  d.xy += mix(vec2(1), vec2(-1), greaterThanEqual(d.xy, vec2(0))) * max(-d.z, 0.0);
  return normalize(d);
}

// The same in two times so many bits. The axes are exact.
uint packNormal(vec3 n, const uint bits) {
  float top = float((1u << bits - 1u) - 1u);
  uvec2 m = uvec2(unpackSnorm2x16(packDirection(n)) * top + top + 0.5);
  return m.x | m.y << bits;
}

vec3 unpackNormal(uint p, const uint bits) {
  float top = float((1u << bits - 1u) - 1u);
  return unpackDirection(packSnorm2x16(vec2(uvec2(p, p >> bits) & (1u << bits) - 1u) / top - 1.0));
}

// A point of a cell, with 0 and 1 exact.
uint packFraction(vec3 f) {
  uvec3 m = uvec3(f * 1023.0 + 0.5);
  return m.x | m.y << 10 | m.z << 20;
}

vec3 unpackFraction(uint p) { return min(vec3(uvec3(p, p >> 10, p >> 20) & 1023u) * (1.0000001 / 1023.0), 1.0); }

// A voxel of the window, and sixteen more bits.
uvec2 packCell(ivec3 cell, uint rest) {
  uvec3 c = uvec3(cell) & 0xffffu;
  return uvec2(c.x | c.y << 16, c.z | rest << 16);
}

ivec3 unpackCell(uvec2 p) { return ivec3(p.x & 0xffffu, p.x >> 16, p.y & 0xffffu); }

// pcg is the output function of O'Neill's generator, used as a hash.
uint pcg(uint state) {
  uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 277803737u;
  return (word >> 22) ^ word;
}

// unit turns a random word into a number from 0 to just under 1.
float unit(uint word) { return uintBitsToFloat(word >> 9 | 0x3f800000u) - 1.0; }
