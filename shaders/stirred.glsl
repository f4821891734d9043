// How the temporal pass follows the shadows of what sways. They jump by a voxel at a time, here and there, and the rest of the light
// stays as it is. So a strict test finds the jumps, and only their tiles then give up the direct light that new samples disagree with.

// Samples of direct light that are kept while the wind blows. That serves the soft shadows of what is far off, which have no jumps to find.
const float IN_WIND = THINNED ? 4.0 : 10.0;

// A sample has jumped if it differs from all the histories round it by this share of the brighter, and from its own by so many deviations.
// The first leaves out the edge of a still shadow, and the second its penumbra.
const float JUMP_SHARE = 0.3, JUMP_DEVIATIONS = 2.0;

// Samples that must have jumped the same way within so many pixels. Fewer may be noise.
const int WITNESSES = 3, WITHIN = THINNED ? 3 : 1;

// A tile's news has a bit for each frame that it stays astir, which is until each of its pixels has had a sample.
const uint ASTIR = (THINNED ? 15u : 1u) << NEWS_BITS;

shared float wasLit[64]; // the strength of each pixel's direct light, or -1 if it has no history
shared int jumps[64];    // 1 if its sample has jumped up, and -1 if down
shared bool hasJumped;

// findJumps reports whether there are any in the workgroup, and tells the tiles about them. Every thread must call it.
bool findJumps(ivec2 pixel, Light known, float now, bool lit, float noisy) {
  uint me = gl_LocalInvocationIndex;
  ivec2 here = ivec2(gl_LocalInvocationID.xy);
  float was = strengthOf(known.direct), deviation = sqrt(known.variance.x * known.count / max(noisy, 0.2));
  int way = 0, witnesses = 0;
  wasLit[me] = known.count > 0.0 ? was : -1.0;
  if (me == 0u) hasJumped = false;
  barrier();
  if (lit && known.count > 0.0 && abs(now - was) > max(JUMP_SHARE * max(now, was), JUMP_DEVIATIONS * deviation)) {
    vec2 range = vec2(was);
    for (int n = 0; n < 4; n++) {
      ivec2 at = clamp(here + around(n < 2 ? 1 + 2 * n : 2 * n), 0, 7);
      float other = wasLit[at.y * 8 + at.x];
      if (other >= 0.0) range = vec2(min(range.x, other), max(range.y, other));
    }
    way = (1.0 - JUMP_SHARE) * now > range.y ? 1 : now < (1.0 - JUMP_SHARE) * range.x ? -1 : 0;
  }
  jumps[me] = way;
  barrier();
  for (int y = max(here.y - WITHIN, 0); way != 0 && y <= min(here.y + WITHIN, 7); y++) {
    for (int x = max(here.x - WITHIN, 0); x <= min(here.x + WITHIN, 7); x++) witnesses += way * jumps[y * 8 + x];
  }
  if (witnesses >= WITNESSES) {
    hasJumped = true;
    for (int n = 0; n < 4; n++) {
      ivec2 near = pixel + (ivec2(n & 1, n >> 1) * 2 - 1) * 6;
      if (inPicture(near)) atomicOr(news[newsOf(near, push.seed)], ASTIR);
    }
  }
  barrier();
  return hasJumped;
}

// followShadows puts a history's direct light right where a shadow has come or gone. Every thread of the workgroup must call it.
void followShadows(ivec2 pixel, inout Light known, vec3 fresh, bool lit, uint key, float noisy) {
  float was = strengthOf(known.direct), now = strengthOf(fresh);
  bool jumped = findJumps(pixel, known, now, lit, noisy);
  uint astir = inPicture(pixel) ? news[newsOf(pixel, push.seed + 2u)] & ASTIR : 0u;
  if (astir != 0u && pixel % TILE == ivec2(0)) atomicOr(news[newsOf(pixel, push.seed)], astir >> 1 & ASTIR);
  if (!jumped && astir == 0u || known.count == 0.0) return;

  // A pixel with no sample of its own goes by the four nearest, if they all disagree with it.
  vec4 least = vec4(0, 0, 0, 1e30), most = vec4(0, 0, 0, -1);
  for (int n = 0; n < 4; n++) {
    ivec2 square = pixel / squareSide() + ivec2(n & 1, n >> 1) * ((pixel & 1) * 2 - 1);
    uvec4 tap = inPicture(square * push.sparse) ? samples[indexOf(litPixel(square, 0))] : uvec4(NO_FACE);
    vec4 light = vec4(unpackShared(tap.x), strengthOf(unpackShared(tap.x)));
    if (alike(tap.w, key) && unlike(key, tap.w, vec2(1, 0)) <= 1.0) least = light.a < least.a ? light : least, most = light.a > most.a ? light : most;
  }
  vec4 nearest = lit ? vec4(fresh, now) : most.a < 0.0 ? vec4(known.direct, was) : was > most.a ? most : was < least.a ? least : vec4(known.direct, was);
  if (abs(nearest.a - was) > JUMP_SHARE * max(nearest.a, was)) {
    float deviation = 0.5 * max(most.a - least.a, 0.0) * max(noisy, 0.2);
    known.direct = nearest.rgb, known.variance.x = deviation * deviation;
  }
}
