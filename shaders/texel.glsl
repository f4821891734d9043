// A texel is one pixel of light with all that the denoiser needs to weigh it, in four words:
// direct light; bounce light; their variances and the samples behind them; and a key to the surface.

// The key, from its lowest bit:
const uint KEY_FACE = 7u, TILTED = 6u, NO_FACE = 7u;
const uint KEY_WAY_SHIFT = 3u;        // 2 bits: which part of glass or a mirror the pixel shows
const uint KEY_THREE_WAYS = 32u;      // the pixel's first face has three such parts, not two
const uint KEY_GLOSS_SHIFT = 6u;      // 2 bits: 0 is matt, 3 nearly a mirror. A pixel that shows a part has the sort of its split here
const uint KEY_SORT = 224u;           // parts belong together only if these bits are the same
const uint KEY_ALIKE = 255u;          // and texels mix only if these are
const uint KEY_FOOTPRINT_SHIFT = 8u;  // 5 bits: voxels to a pixel, in half octaves
const uint KEY_OPEN_SHIFT = 13u;      // 8 bits: no wall stands between it and the next tap in each direction
const uint KEY_PLANE_SHIFT = 21u;     // 11 bits: its normal if it is tilted. Else 4 bits of relief, and 7 of the coordinate along the face's axis.
const uint RELIEF_BITS = 4u, RELIEF_STEPS = 15u;

// The sorts of split, which are not put together with each other.
const uint OF_GLASS = 0u, OF_COAT = 1u, OF_GROUND = 2u, OF_MEDIUM = 3u;

// Samples at rest after which the picture can take more noise for the sake of the later reflections in glass, and of a sharp view through a cloud.
const uint SETTLED = 16u;

int flatPlace(int plane, float relief) { return plane << RELIEF_BITS | int(relief * float(RELIEF_STEPS) + 0.5); }

uint makeKey(uint face, int plane, float footprint, uint gloss) {
  return face | gloss << KEY_GLOSS_SHIFT | uint(plane) << KEY_PLANE_SHIFT | uint(clamp(2.0 * log2(max(footprint, 1e-6)) + 18.5, 0.0, 31.0)) << KEY_FOOTPRINT_SHIFT;
}

// around returns the offset of one of a pixel's eight neighbours.
ivec2 around(int n) { return ivec2((n + (n >> 2)) % 3, (n + (n >> 2)) / 3) - 1; }

bool hasFace(uint key) { return (key & KEY_FACE) != NO_FACE; }
bool alike(uint a, uint b) { return ((a ^ b) & KEY_ALIKE) == 0u; }
uint wayOf(uint key) { return key >> KEY_WAY_SHIFT & 3u; }
uint glossOf(uint key) { return wayOf(key) == 0u ? key >> KEY_GLOSS_SHIFT & 3u : 0u; }

// partOf returns the way of a neighbour's key if that is a part of the same sort of face, and else 0.
uint partOf(uint other, uint key) { return ((other ^ key) & KEY_SORT) == 0u ? wayOf(other) : 0u; }

float footprintOf(uint key) { return exp2(0.5 * float(key >> KEY_FOOTPRINT_SHIFT & 31u) - 9.0); }
float planesApart(uint a, uint b) { return float(abs(int(a - (b & ~0u << KEY_PLANE_SHIFT + RELIEF_BITS)) >> KEY_PLANE_SHIFT + RELIEF_BITS)); }
float reliefsApart(uint a, uint b) { return float(abs(int(a >> KEY_PLANE_SHIFT & RELIEF_STEPS) - int(b >> KEY_PLANE_SHIFT & RELIEF_STEPS))); }

int coarseNormal(vec3 normal) {
  uint fine = packNormal(normal, 6u);
  return int(fine & 63u | fine >> 7 << 6);
}

// normalsApart is about a tenth of the angle between two tilted keys, in degrees.
float normalsApart(uint a, uint b) {
  ivec2 apart = abs((ivec2(a >> KEY_PLANE_SHIFT, a >> KEY_PLANE_SHIFT + 6u) & 63) - (ivec2(b >> KEY_PLANE_SHIFT, b >> KEY_PLANE_SHIFT + 6u) & 63));
  return 0.3 * float(apart.x + 2 * apart.y);
}

// unlike is 1 where two alike keys are half as fit to mix, given the weights of a voxel between their planes and of a step of relief.
float unlike(uint a, uint b, vec2 per) {
  return SHADED && (a & KEY_FACE) == TILTED ? normalsApart(a, b) : planesApart(a, b) * per.x + reliefsApart(a, b) * per.y;
}

// The flags of a pixel's place, which spot.glsl describes.
const uint SPOT_FOUND = 8u;     // the pixel shows a rough surface
const uint SPOT_FOLLOWED = 16u; // it looks in a mirror, or through glass
const uint SPOT_SPLIT = 32u;    // it shows only one part of its face
const uint SPOT_IN_MEDIUM = 64u;
const uint SPOT_NORMAL_SHIFT = 8u;

// The most samples that a texel can count.
const float MAX_COUNT = 255.0;

struct Light {
  vec3 direct, bounce;
  vec2 variance; // of the strength of each, as means and not as single samples
  float count;
};

vec2 brightness(Light l) { return vec2(strengthOf(l.direct), strengthOf(l.bounce)); }

// A variance keeps its float's exponent and four bits of its mantissa.
uvec4 packTexel(Light l, uint key, uint dither) {
  uvec2 variance = floatBitsToUint(clamp(l.variance, 0.0, 1e12)) + (dither & 0x7ffffu) >> 19;
  float rounding = unit(dither);
  return uvec4(packShared(l.direct, rounding), packShared(l.bounce, rounding), variance.x << 20 | variance.y << 8 | uint(min(l.count + rounding, MAX_COUNT)), key);
}

Light unpackTexel(uvec4 t) {
  return Light(unpackShared(t.x), unpackShared(t.y), uintBitsToFloat(uvec2(t.z >> 1, t.z << 11) & 0x7ff80000u), float(t.z & 255u));
}

// A coat is what a pixel's light is multiplied by, and the radiance that is added to that, as six halves.
struct Coat { uint words[3]; };

Coat packCoat(vec3 colour, vec3 glow) {
  colour = min(colour, MAX_HALF), glow = min(glow, MAX_HALF);
  return Coat(uint[3](packHalf2x16(vec2(colour.r, glow.r)), packHalf2x16(vec2(colour.g, glow.g)), packHalf2x16(vec2(colour.b, glow.b))));
}

vec3 coated(Coat c, vec3 light, float glow) {
  return vec3(dot(unpackHalf2x16(c.words[0]), vec2(light.r, glow)), dot(unpackHalf2x16(c.words[1]), vec2(light.g, glow)), dot(unpackHalf2x16(c.words[2]), vec2(light.b, glow)));
}
