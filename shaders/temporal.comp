#version 460
// Adds each pixel's sample to the light that its surface had in the last frame, and keeps the variance.
#include "frame.glsl"
#include "texel.glsl"

layout(std430, binding = 1) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 2) readonly buffer Samples { uvec4 samples[]; };
layout(std430, binding = 3) readonly buffer Past { uvec4 past[]; };
layout(std430, binding = 4) writeonly buffer History { uvec4 history[]; };

// Under this many samples a pixel cannot tell its own variance, and asks its neighbours.
const float YOUNG = 4.0;

// Standard errors by which a tile's new light must differ from its history to count as a change.
const float CHANGED = 3.0;

const Light NOTHING_KNOWN = Light(vec3(0), vec3(0), vec2(0), 0.0);

void gather(inout Light sum, inout float total, ivec2 tap, ivec2 size, float weight, uint key, float slack) {
  if (!within(tap, size)) return;
  uvec4 then = past[tap.y * size.x + tap.x];
  if (!alike(then.w, key) || planesApart(then.w, key) > slack || (then.z & 255u) == 0u) return;
  Light l = unpackTexel(then);
  sum = Light(sum.direct + l.direct * weight, sum.bounce + l.bounce * weight, sum.variance + l.variance * weight, sum.count + l.count * weight);
  total += weight;
}

// recall finds a surface in the last frame, by where it is and not by where it is drawn.
Light recall(ivec2 pixel, uint key, float distance) {
  ivec2 size = MOVED ? ivec2(frame.pastWidth, frame.pastHeight) : ivec2(push.width, push.height);
  vec2 at = vec2(pixel);
  if (MOVED) {
    vec3 point = fromEye(rayThrough(pixel, vec2(0)), distance);
    if (inBox(push.eyeCell + ivec3(floor(point)), frame.editMin, frame.editMax)) return NOTHING_KNOWN;
    at = inPast(point) * vec2(size) - 0.5;
  }
  float slack = 0.5 + 2.0 * footprintOf(key) * max(float(push.height) / float(size.y), 1.0), total = 0.0;
  Light sum = NOTHING_KNOWN;
  for (int n = 0; n < (MOVED ? 4 : 1); n++) {
    ivec2 tap = ivec2(floor(at)) + ivec2(n & 1, n >> 1);
    vec2 near = 1.001 - abs(vec2(tap) - at);
    gather(sum, total, tap, size, near.x * near.y, key, slack);
  }
  // The sample fell on another face than the last one did, which the pixels around will have seen.
  if (total == 0.0) {
    for (int n = 0; n < 9; n++) gather(sum, total, ivec2(floor(at + 0.5)) + ivec2(n % 3 - 1, n / 3 - 1), size, 1.0, key, slack);
  }
  if (total == 0.0) return NOTHING_KNOWN;
  return Light(sum.direct / total, sum.bounce / total, sum.variance / total, sum.count / total);
}

// spreadAround is the variance of the samples near a pixel. With too few to tell, it is taken to be large.
vec2 spreadAround(ivec2 pixel, uint key) {
  vec2 sum = vec2(0), squares = vec2(0);
  float taps = 0.0;
  for (int n = 0; n < 9; n++) {
    ivec2 at = litPixel(pixel / push.sparse + ivec2(n % 3 - 1, n / 3 - 1));
    if (!inPicture(at)) continue;
    uvec4 tap = samples[indexOf(at)];
    if (!alike(tap.w, key)) continue;
    vec2 light = brightness(unpackTexel(tap));
    sum += light, squares += light * light, taps++;
  }
  return taps < 3.0 ? squares : max(squares - sum * sum / taps, 0.0) / (taps - 1.0);
}

shared vec3 differences[64], rows[8];

// tileHolds is the share of its history that a tile may keep. It falls when the new samples disagree with
// the old by more than their noise explains: so a shadow goes at once with the rock that cast it.
float tileHolds(float difference, bool counts) {
  differences[gl_LocalInvocationIndex] = counts ? vec3(difference, difference * difference, 1) : vec3(0);
  barrier();
  vec3 sum = vec3(0);
  if (gl_LocalInvocationID.x == 0u) {
    for (uint n = 0u; n < 8u; n++) sum += differences[gl_LocalInvocationIndex + n];
    rows[gl_LocalInvocationID.y] = sum;
  }
  barrier();
  sum = vec3(0);
  for (uint n = 0u; n < 8u; n++) sum += rows[n];
  return 1.0 - smoothstep(CHANGED, 1.5 * CHANGED, abs(sum.x) * inversesqrt(sum.y + 1e-20));
}

void main() {
  ivec2 pixel = thisPixel();
  int i = indexOf(pixel);
  uvec4 texel = inPicture(pixel) ? samples[i] : uvec4(0, 0, 0, NO_FACE);
  bool lit = hasFace(texel.w) && isLit(pixel);
  Light known = NOTHING_KNOWN, fresh = unpackTexel(texel);
  if (hasFace(texel.w) && push.memory > 0.0) known = recall(pixel, texel.w, uintBitsToFloat(places[i].z));

  // A reflection slides over its surface as the eye moves, so a glossy one remembers less.
  known.count = min(known.count, MOVED ? push.memory / float(1u << glossOf(texel.w)) : push.memory);
  vec2 change = brightness(fresh) - brightness(known);
  if (SUSPECT) known.count *= tileHolds(change.x + change.y, lit && known.count > 0.0);
  if (lit) {
    vec2 share = 1.0 / (vec2(known.count, min(known.count, push.bounceMemory)) + 1.0), spread = change * change;
    if (known.count < YOUNG) spread = spreadAround(pixel, texel.w);
    known = Light(mix(known.direct, fresh.direct, share.x), mix(known.bounce, fresh.bounce, share.y),
                  (1.0 - share) * (1.0 - share) * known.variance + share * share * spread, known.count + 1.0);
  }
  if (inPicture(pixel)) history[i] = packTexel(known, texel.w, pcg(uint(i) * 747796405u + pcg(push.seed * 2891336453u)));
}
