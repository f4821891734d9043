// How the temporal pass follows the shadows of what sways. They jump by a voxel at a time, all over the picture, and
// the rest of the light stays as it is. So each jump is found by itself, where tiles would be too coarse.

// Samples of direct light that are kept while the wind blows, and in a workgroup where a shadow has just jumped.
const float IN_WIND = THINNED ? 4.0 : 10.0, AMID_JUMPS = THINNED ? 1.0 : 2.0;

// A sample has jumped if it differs from all the histories round it by this share of the brighter, and from its own by so many deviations.
// The first leaves out the edge of a still shadow, and the second its penumbra.
const float JUMP_SHARE = 0.3, JUMP_DEVIATIONS = 2.0;

// Samples near each other that must have jumped the same way. Fewer may be noise.
const int WITNESSES = 3;

shared float wasLit[64];     // the strength of each pixel's direct light, or -1 if it has no history
shared vec4 jumps[64];       // a sample that has jumped, and 1 if up or -1 if down
shared uint jumpKeys[64], jumpCount;

// followShadows puts a history's direct light right where a shadow has come or gone, and returns the samples that it is then worth.
// Every thread of the workgroup must call it.
float followShadows(inout Light known, vec3 fresh, bool lit, uint key, float noisy) {
  uint me = gl_LocalInvocationIndex;
  ivec2 here = ivec2(gl_LocalInvocationID.xy);
  float was = strengthOf(known.direct), now = strengthOf(fresh), way = 0.0;
  wasLit[me] = known.count > 0.0 ? was : -1.0;
  if (me == 0u) jumpCount = 0u;
  barrier();
  float deviation = sqrt(known.variance.x * min(known.count, IN_WIND) / max(noisy, 0.2));
  if (lit && known.count > 0.0 && abs(now - was) > max(JUMP_SHARE * max(now, was), JUMP_DEVIATIONS * deviation)) {
    vec2 range = vec2(was);
    for (int n = 0; n < 4; n++) {
      ivec2 at = clamp(here + around(n < 2 ? 1 + 2 * n : 2 * n), 0, 7);
      float other = wasLit[at.y * 8 + at.x];
      if (other >= 0.0) range = vec2(min(range.x, other), max(range.y, other));
    }
    way = (1.0 - JUMP_SHARE) * now > range.y ? 1.0 : now < (1.0 - JUMP_SHARE) * range.x ? -1.0 : 0.0;
    if (way != 0.0) atomicAdd(jumpCount, 1u);
  }
  jumps[me] = vec4(fresh, way), jumpKeys[me] = key;
  barrier();
  if (jumpCount < uint(WITNESSES)) return min(known.count, IN_WIND);

  // A pixel with no sample of its own goes by the nearest one that has jumped.
  vec4 nearest = lit ? jumps[me] : vec4(0);
  int reach = THINNED ? 3 : 1, least = lit ? 0 : 3, witnesses = 0;
  for (int y = max(here.y - reach, 0); y <= min(here.y + reach, 7); y++) {
    for (int x = max(here.x - reach, 0); x <= min(here.x + reach, 7); x++) {
      vec4 jump = jumps[y * 8 + x];
      int apart = (x - here.x) * (x - here.x) + (y - here.y) * (y - here.y);
      if (jump.w != 0.0 && alike(jumpKeys[y * 8 + x], key)) {
        witnesses += int(jump.w);
        if (apart < least) nearest = jump, least = apart;
      }
    }
  }
  if (known.count > 0.0 && nearest.w * float(witnesses) >= float(WITNESSES)) known.direct = nearest.rgb;
  return min(known.count, witnesses != 0 ? AMID_JUMPS : IN_WIND);
}
