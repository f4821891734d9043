// Random numbers. Each is uniform, so no estimate is biased; the even ones are also spread well
// over neighbouring pixels and over frames, so that their noise cancels under a filter.

uint rng;

void seedRandom(uint index, uint salt) { rng = pcg(index * 747796405u + pcg(push.seed * 2891336453u + salt)); }
uint randomWord() { return pcg(rng = rng * 747796405u + 2891336453u); }
float random() { return unit(randomWord()); }
vec2 randomPair() { return vec2(random(), random()); }

// alongCurve numbers the pixels of a 64 x 64 tile along a Hilbert curve, from a different start in each tile.
uint alongCurve(ivec2 pixel) {
  uvec2 p = uvec2(pixel) & 63u;
  uint index = 0u;
  for (uint side = 32u; side > 0u; side >>= 1) {
    bvec2 far = notEqual(p & side, uvec2(0));
    index += side * side * (3u * uint(far.x) ^ uint(far.y));
    if (!far.y) p = (far.x ? 63u - p : p).yx;
  }
  return index + pcg(uint(pixel.x >> 6) * 7919u + uint(pixel.y >> 6) * 104729u + 1u);
}

// A later round at the same place goes on as the next tile would.
uint alongCurve(ivec2 pixel, int round) { return alongCurve(pixel) + uint(round) * 4099u; }

// Steps are irrational fractions of 2^32: the golden ratio, the plastic number and square roots.
// No two that one path uses are the same, nor the same as the pixel's jitter.
float evenNumber(uint along) { return unit(along * 2654435769u + push.seed * 3144134277u); }
float evenChoice(uint along) { return unit(along * 2773590014u + push.seed * 1359893119u); }
vec2 evenPair(uint along) { return vec2(unit(along * 3242174889u + push.seed * 1779033703u), unit(along * 2447445414u + push.seed * 2654435769u)); }

vec2 onDisc(vec2 u) { return sqrt(u.x) * vec2(cos(2.0 * PI * u.y), sin(2.0 * PI * u.y)); }

// basisOf returns a rotation that takes Z to a unit vector (Duff and others, 2017).
mat3 basisOf(vec3 n) {
  float side = n.z >= 0.0 ? 1.0 : -1.0, a = -1.0 / (side + n.z), b = n.x * n.y * a;
  return mat3(1.0 + side * n.x * n.x * a, side * b, -side * n.x, b, side + n.y * n.y * a, -n.y, n);
}

// aboutNormal picks a direction by its cosine to a normal.
vec3 aboutNormal(vec3 normal, vec2 u) { return basisOf(normal) * vec3(onDisc(u), sqrt(max(1.0 - u.x, 1e-8))); }
