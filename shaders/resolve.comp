#version 460
// Adds a frame to the picture, at the size that is shown. At rest that is a plain running mean. After a
// change it is temporal anti-aliasing: the picture follows its surfaces, and is held to what is seen now.
#include "frame.glsl"
#include "surface.glsl"
#define MATERIALS_BINDING 6
#include "material.glsl"
#define NEWS_BINDING 7
#include "sparse.glsl"
#define BEHIND_BINDING 5
#define BEHIND_ACCESS
#include "backdrop.glsl"

layout(std430, binding = 1) readonly buffer Colours { vec4 colours[]; };
layout(std430, binding = 2) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 3) readonly buffer Kept { vec4 kept[]; };
layout(std430, binding = 4) buffer Picture { vec4 picture[]; }; // radiance, and the weight of the samples in it with its coarseness

// Shown pixels: the standard deviation of the filter when upscaling. A box of one pixel has 0.29.
const float FILTER_WIDTH = 0.33;

// The weight of a wide filter under that one, which fills the pixels that no sample has come near yet.
const float FILL = 0.004;

// The lowest bits of a pixel's weight are the level of detail that it shows, in eighths. When finer chunks take the place of what
// a moving picture had, that falls by one in each frame, and until it is down the old picture fades out and is not held to the new.
const uint COARSENESS = 63u, EIGHTHS = 8u, FADE_FRAMES = 12u;

// Frames that are kept of water while its waves move, and of a tile where a shadow has just jumped.
const float IN_MOTION = 1.5;

// isInMotion reports whether the wind has moved what a traced pixel shows in a way that cannot be followed. push.bounceMemory says that it has moved on at all.
bool isInMotion(ivec2 traced) {
  if (!WINDY || !MOVED || push.bounceMemory == 0.0) return false;
  Surface s = unpackSurface(hits[traced.y * push.traced.x + traced.x]);
  return (news[newsOf(traced, push.seed)] >> NEWS_BITS & 15u) != 0u || s.kind == SOLID && frame.wind.slope > 0.0 && (materials[s.material].traits & TRAIT_WATER) != 0u;
}

uint coarsenessOf(Surface s) { return (s.kind == SOLID || s.kind == SECTION ? s.level : 7u) * EIGHTHS; }

int keptIndex(ivec2 at) { return indexOf(clamp(at, ivec2(0), ivec2(push.width, push.height) - 1)); }

// The slope of Keys's cubic. Catmull-Rom has 0.5, and blurs a picture that is resampled every frame.
const float KEYS = 0.6;
const float SOFTENING = 0.9;

// recall resamples the last picture by that cubic, without its four faint corners.
vec4 recall(vec2 uv, out uint coarseness, out float behind) {
  coarseness = 0u, behind = 0.0;
  if (any(greaterThan(abs(uv - 0.5), vec2(0.5)))) return vec4(0);
  ivec2 size = ivec2(push.width, push.height);
  vec2 at = uv * vec2(size) - 0.5, f = fract(at), g = 1.0 - f;
  vec2 outer[2] = vec2[](-KEYS * f * g * g, -KEYS * g * f * f), inner = f * f * (3.0 - 2.0 * f);
  vec2 weights[4] = vec2[](outer[0], 1.0 - inner - outer[1], inner - outer[0], outer[1]);
  vec4 sum = vec4(0);
  for (int n = 1; n < 15; n++) {
    if (n == 3 || n == 12) continue;
    int tap = keptIndex(ivec2(floor(at)) + ivec2(n & 3, n >> 2) - 1);
    sum += vec4(kept[tap].rgb, 1) * weights[n & 3].x * weights[n >> 2].y;
    if (BACKDROP) behind += behinds[tap].kept * weights[n & 3].x * weights[n >> 2].y;
  }
  behind /= sum.a;
  float weight = kept[keptIndex(ivec2(at + 0.5))].a;
  coarseness = floatBitsToUint(weight) & COARSENESS;
  // Each resampling softens it, most of all half way between pixels, so there it counts for less.
  return vec4(sum.rgb / sum.a, weight * (1.0 - SOFTENING * max(f.x * g.x, f.y * g.y)));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  vec2 scale = vec2(push.width, push.height) / vec2(push.traced), at = (vec2(pixel) + 0.5) / scale - 0.5 - push.jitter;
  ivec2 centre = UPSCALED ? ivec2(floor(at + 0.5)) : pixel;

  vec4 fresh = UPSCALED ? vec4(0) : vec4(colours[i].rgb, 1);
  vec4 least = vec4(1e30), most = vec4(0);
  float freshBehind = UPSCALED ? 0.0 : colours[i].a, oldBehind = 0.0;
  float nearest = 1e9, memory = isInMotion(clamp(centre, ivec2(0), push.traced - 1)) ? min(push.memory, IN_MOTION) : push.memory;
  uint finest = MOVED ? COARSENESS : push.samples == 0u ? coarsenessOf(unpackSurface(hits[tracedIndex(pixel)])) : floatBitsToUint(picture[i].a) & COARSENESS, coarsest = 0u, was = 0u;
  for (int n = 0; n < 9 && (UPSCALED || SUSPECT); n++) {
    ivec2 tap = clamp(centre + ivec2(n % 3 - 1, n / 3 - 1), ivec2(0), push.traced - 1);
    int t = tap.y * push.traced.x + tap.x;
    vec4 colour = colours[t];
    least = min(least, colour), most = max(most, colour);
    if (UPSCALED) {
      vec2 away = vec2(tap) - at, shown = away * scale / FILTER_WIDTH;
      float weight = exp(-0.5 * dot(shown, shown)) + FILL * exp(-2.3 * dot(away, away));
      fresh += vec4(colour.rgb, 1) * weight, freshBehind += colour.a * weight;
    }
    // An edge moves with the nearer of its two sides.
    if (MOVED && n % 2 == 0) {
      Surface s = unpackSurface(hits[t]);
      nearest = s.kind == SKY ? nearest : min(nearest, s.distance);
      finest = min(finest, coarsenessOf(s)), coarsest = max(coarsest, coarsenessOf(s));
    }
  }
  fresh *= push.share, freshBehind *= push.share;
  vec4 old = vec4(0);
  if (push.memory > 0.0) old = MOVED ? recall(inPast(fromEye(rayThrough(pixel, vec2(0)), push.parallel == 0.0 ? nearest : min(nearest, 1e5))), was, oldBehind) : picture[i];
  if (BACKDROP && !MOVED && push.memory > 0.0) oldBehind = behinds[i].mean;
  // Only the camera's move starts one, since what it leaves undone is put right as the picture settles.
  if (MOVED && was > coarsest && frame.editMin == frame.editMax && (frame.pastOffset != vec3(0) || frame.pastForward != push.forward)) {
    uint left = min(was - coarsest, FADE_FRAMES);
    // Keeping one frame fewer each time makes the steps equal.
    old.a = max(float(left) - 2.0, 1.0) * fresh.a, finest = coarsest + left - 1u;
  } else if (SUSPECT) {
    // An upscaled pixel gets less of each frame, and so remembers for longer.
    vec3 held = clamp(old.rgb, least.rgb, most.rgb);
    oldBehind = clamp(oldBehind, least.a, most.a);
    float wrong = greatest(abs(held - old.rgb)) / (greatest(max(held, old.rgb)) + 1e-9);
    old = vec4(held, min(old.a, memory / scale.x) * (1.0 - 0.8 * smoothstep(0.1, 0.6, wrong)));
  } else {
    old.a = min(old.a, push.memory / scale.x);
  }
  if (BACKDROP) behinds[i].mean = oldBehind + (freshBehind - oldBehind * fresh.a) / (old.a + fresh.a);
  picture[i] = vec4(old.rgb + (fresh.rgb - old.rgb * fresh.a) / (old.a + fresh.a), uintBitsToFloat(floatBitsToUint(old.a + fresh.a) & ~COARSENESS | finest));
}
