// A Texel is one pixel of light with all that the filter needs to weigh it, in eight bytes.

const uint NO_FACE = 7u;

struct Texel {
  vec3 light;
  int plane;
  uint face;
  float count;     // samples behind it, at most 255
  float footprint; // voxels to a pixel
};

// Three nine-bit mantissas under one five-bit exponent.
uint packShared(vec3 c) {
  c = clamp(c, 0.0, MAX_HALF);
  int exponent = max((floatBitsToInt(max(c.r, max(c.g, c.b))) >> 23) - 111, 0);
  uvec3 m = min(uvec3(c * intBitsToFloat((151 - exponent) << 23) + 0.5), 511u);
  return m.r | m.g << 9 | m.b << 18 | uint(exponent) << 27;
}

vec3 unpackShared(uint p) { return vec3(uvec3(p, p >> 9, p >> 18) & 511u) * uintBitsToFloat(((p >> 27) + 103u) << 23); }

uvec2 packTexel(Texel t) {
  uint footprint = uint(clamp(2.0 * log2(max(t.footprint, 1e-6)) + 12.5, 0.0, 31.0));
  return uvec2(packShared(t.light), uint(t.plane) | t.face << 16 | uint(min(ceil(t.count), 255.0)) << 19 | footprint << 27);
}

Texel unpackTexel(uvec2 p) {
  return Texel(unpackShared(p.x), int(p.y & 0xffffu), p.y >> 16 & 7u, float(p.y >> 19 & 255u), exp2(0.5 * float(p.y >> 27) - 6.0));
}
