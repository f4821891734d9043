#version 460
// Adds each pixel's sample to the light that its surface had in the last frame, and keeps the variance.
#include "frame.glsl"
#include "texel.glsl"
#define NEWS_BINDING 5
#include "sparse.glsl"

layout(std430, binding = 1) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 2) readonly buffer Samples { uvec4 samples[]; };
layout(std430, binding = 3) readonly buffer Past { uvec4 past[]; };
layout(std430, binding = 4) writeonly buffer History { uvec4 history[]; };

// Under this many samples a pixel cannot tell its own variance, and asks its neighbours.
const float YOUNG = 4.0;

// Under this many it counts as new.
const float NEW = 2.0;

// Standard errors by which new light must differ from its history to count as a change.
const float CHANGED = 2.2;

// A cosine. Seen from a side further round than this, what was next to a point in the picture may have been beyond a wall from it.
const float SAME_SIDE = 0.9;

// push.share says that the wind has moved on since the last frame.
bool isStirred() { return WINDY && MOVED && push.share > 0.0; }

const Light NOTHING_KNOWN = Light(vec3(0), vec3(0), vec2(0), 0.0);

void gather(inout Light sum, inout float total, ivec2 tap, ivec2 size, float weight, uint key, float slack) {
  if (!within(tap, size)) return;
  uvec4 then = past[tap.y * size.x + tap.x];
  if (!alike(then.w, key) || unlike(key, then.w, vec2(2.0 / slack, 0)) > 2.0 || (then.z & 255u) == 0u) return;
  // A normal says nothing of depth, but the footprint does.
  if (SHADED && abs(log2(footprintOf(then.w) * float(size.y) / (footprintOf(key) * float(push.height)))) > 0.8) return;
  weight *= exp2(-unlike(key, then.w, vec2(1.0 / slack, 0.2)));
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
    float turn = push.parallel == 0.0 ? dot(normalize(point), normalize(point + frame.pastOffset)) : dot(push.forward, frame.pastForward);
    if (turn < SAME_SIDE) return NOTHING_KNOWN;
    at = inPast(point) * vec2(size) - 0.5;
  }
  float slack = 0.5 + 2.0 * footprintOf(key) * max(float(push.height) / float(size.y), 1.0), total = 0.0;
  Light sum = NOTHING_KNOWN;
  for (int n = 0; n < (MOVED ? 4 : 1); n++) {
    ivec2 tap = ivec2(floor(at)) + ivec2(n & 1, n >> 1);
    vec2 near = 1.001 - abs(vec2(tap) - at);
    gather(sum, total, tap, size, near.x * near.y, key, slack);
  }
  // The sample fell on another face than the last one did, which the pixels around will have seen. In a wind, that may have moved by a voxel.
  if (total == 0.0) {
    if (isStirred()) slack = max(slack, 1.01);
    for (int n = 0; n < 9; n++) gather(sum, total, ivec2(floor(at + 0.5)) + ivec2(n % 3 - 1, n / 3 - 1), size, 1.0, key, slack);
  }
  if (total == 0.0) return NOTHING_KNOWN;
  return Light(sum.direct / total, sum.bounce / total, sum.variance / total, sum.count / total);
}

// Nearby is what the samples around a pixel have: the mean of their strength, its variance, their number and their bounce light.
struct Nearby {
  vec2 mean, variance;
  float taps;
  vec3 bounce;
};

// With too few samples to tell, the variance is taken to be large.
Nearby nearby(ivec2 pixel, uint key) {
  vec2 sum = vec2(0), squares = vec2(0);
  vec4 bounce = vec4(0);
  for (int n = 0; n < 9; n++) {
    ivec2 square = pixel / squareSide() + ivec2(n % 3 - 1, n / 3 - 1);
    uvec4 tap = inPicture(square * push.sparse) ? samples[indexOf(litPixel(square, 0))] : uvec4(NO_FACE);
    Light l = unpackTexel(tap);
    if (alike(tap.w, key)) sum += brightness(l), squares += brightness(l) * brightness(l), bounce += vec4(l.bounce, 1);
  }
  float taps = bounce.a;
  vec2 mean = sum / max(taps, 1.0);
  return Nearby(mean, taps < 3.0 ? squares : max(squares - sum * mean, 0.0) / (taps - 1.0), taps, bounce.rgb / max(taps, 1.0));
}

// Voxels. A step higher than this between neighbouring pixels may be a wall, with another light behind it.
const float WALL = 2.5;

// openings returns the key's bits for the neighbours that no wall parts from a pixel.
uint openings(ivec2 pixel, uvec4 place, uint key) {
  vec3 dir = abs(rayThrough(pixel, vec2(0)).dir);
  float slope = (key & KEY_FACE) < 2u ? dir.x : (key & KEY_FACE) < 4u ? dir.y : dir.z, most = WALL + 3.0 * footprintOf(key);
  if (SHADED && (key & KEY_FACE) == TILTED) slope = max(abs(dot(unpackNormal(place.w >> SPOT_NORMAL_SHIFT, 12u), rayThrough(pixel, vec2(0)).dir)), 0.15);
  uint open = 0u;
  for (int n = 0; n < 8; n++) {
    if (!inPicture(pixel + around(n))) continue;
    uvec2 other = places[indexOf(pixel + around(n))].zw;
    bool level = hasFace(key) && (other.y & SPOT_FOUND) != 0u && abs(uintBitsToFloat(other.x) - uintBitsToFloat(place.z)) * slope < most;
    if (level || (place.w & other.y & SPOT_SPLIT) != 0u) open |= 1u << KEY_OPEN_SHIFT + uint(n);
  }
  return open;
}

shared vec4 differences[64], rows[8];

// tileErrors is by how many standard errors the new samples of a tile differ from its history.
float tileErrors(vec2 difference, bool counts) {
  differences[gl_LocalInvocationIndex] = counts ? vec4(difference, difference * difference) : vec4(0);
  barrier();
  vec4 sum = vec4(0);
  if (gl_LocalInvocationID.x == 0u) {
    for (uint n = 0u; n < 8u; n++) sum += differences[gl_LocalInvocationIndex + n];
    rows[gl_LocalInvocationID.y] = sum;
  }
  barrier();
  sum = vec4(0);
  for (uint n = 0u; n < 8u; n++) sum += rows[n];
  return max(abs(sum.x) * inversesqrt(sum.z + 1e-30), abs(sum.x + sum.y) * inversesqrt(sum.z + sum.w + 1e-30));
}

// holds is the share of a history that may be kept. It falls when the new samples disagree with the
// old by more than their noise explains: so a shadow goes at once with the rock that cast it.
float holds(float errors) { return 1.0 - smoothstep(CHANGED, 1.6 * CHANGED, errors); }

#include "stirred.glsl"

void main() {
  ivec2 pixel = thisPixel();
  int i = indexOf(pixel);
  uvec4 texel = inPicture(pixel) ? samples[i] : uvec4(0, 0, 0, NO_FACE);
  ivec2 rounds = roundsAt(min(pixel, ivec2(push.width, push.height) - 1));
  int round = roundOf(pixel);
  bool lit = hasFace(texel.w) && round < rounds.x;
  float noisy = SUN ? float(texel.w >> KEY_OPEN_SHIFT & 255u) / 255.0 : 1.0;
  texel.w &= ~(255u << KEY_OPEN_SHIFT);
  Light known = NOTHING_KNOWN, fresh = unpackTexel(texel);
  uvec4 place = inPicture(pixel) ? places[i] : uvec4(0);
  if (hasFace(texel.w) && push.memory > 0.0) known = recall(pixel, texel.w, uintBitsToFloat(place.z));

  // A reflection slides over its surface as the eye moves, so a glossy one remembers less.
  known.count = min(known.count, MOVED ? push.memory / float(1u << glossOf(texel.w)) : push.memory);
  if (pixel % TILE == ivec2(0) && inPicture(pixel)) news[newsOf(pixel, push.seed + 1u)] = 0u;
  if (MOVED && hasFace(texel.w) && known.count < NEW) atomicAdd(news[newsOf(pixel, push.seed)], 1u);
  Nearby near = Nearby(vec2(0), vec2(0), 0.0, vec3(0));
  if (hasFace(texel.w) && (SUSPECT || lit && known.count < YOUNG)) near = nearby(pixel, texel.w);
  // Where bounce light has fewer samples than direct, each counts for more. A pixel with none borrows some if it has no history.
  float bounces = round >= rounds.y ? 0.0 : float(rounds.x / rounds.y);
  if (THINNED && lit && bounces == 0.0 && known.count < 1.0) fresh.bounce = near.bounce, bounces = 1.0, lit = lit && near.taps > 0.0;
  if (isStirred()) followShadows(pixel, known, fresh.direct, lit, texel.w, noisy);
  vec2 change = brightness(fresh) - brightness(known);
  if (SUSPECT) {
    // Samples that all missed a light that is hard to find have no variance, so the history's counts as well.
    float noise = max(near.variance.x, known.variance.x * known.count) / max(near.taps, 1.0) + known.variance.x;
    float errors = near.taps < 3.0 ? 0.0 : abs(near.mean.x - strengthOf(known.direct)) * inversesqrt(noise + 1e-30);
    known.count *= min(holds(errors), holds(tileErrors(change, lit && known.count > 0.0)));
  }
  if (lit) {
    vec2 weight = vec2(1, bounces), share = weight / (vec2(isStirred() ? min(known.count, IN_WIND) : known.count, min(known.count, push.bounceMemory)) + weight);
    vec2 spread = (known.count < YOUNG ? near.variance : change * change) * vec2(noisy, 1);
    known = Light(mix(known.direct, fresh.direct, share.x), mix(known.bounce, fresh.bounce, share.y),
                  (1.0 - share) * (1.0 - share) * known.variance + share * share * spread, known.count + 1.0);
  }
  if (inPicture(pixel)) history[i] = packTexel(known, texel.w | openings(pixel, place, texel.w), pcg(uint(i) * 747796405u + pcg(push.seed * 2891336453u)));
}
