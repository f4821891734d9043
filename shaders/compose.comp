#version 460
// Puts the colours back on the light, and the parts of glass and mirrors back together.
#include "frame.glsl"
#include "texel.glsl"
#define BEHIND_BINDING 5
#define BEHIND_ACCESS
#include "backdrop.glsl"

layout(std430, binding = 1) readonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 2) readonly buffer Coats { Coat coats[]; };
layout(std430, binding = 3) writeonly buffer Colours { vec4 colours[]; }; // radiance, and the share that is backdrop

// The part of glass that each pixel showed in the last sample, with its way and its sort in the lowest bits of its colours.
layout(std430, binding = 4) buffer Held { uint held[]; };
const uint TAG_BITS = 0x40203u;

const uint MIRRORED = 1u; // the way of a reflection

uint tagOf(uint key, uint way) { return way | (key >> KEY_GLOSS_SHIFT & 1u) << 9 | (key >> KEY_GLOSS_SHIFT & 2u) << 17; }

// radianceAt uses a neighbour's light if the filter found none for the pixel's own face.
vec3 radianceAt(ivec2 pixel) {
  int i = indexOf(pixel);
  uvec4 texel = texels[i];
  for (int n = 0; SPARSE && n < 4 && hasFace(texel.w) && (texel.z & 255u) == 0u; n++) {
    ivec2 at = pixel + (n < 2 ? ivec2(2 * n - 1, 0) : ivec2(0, 2 * n - 5));
    if (inPicture(at)) texel.xyz = texels[indexOf(at)].xyz;
  }
  Light l = unpackTexel(texel);
  if (!DEBUG) return coated(coats[i], l.direct + l.bounce, 1.0);
  switch (frame.view) {
  case VIEW_DIRECT: return coated(coats[i], l.direct + l.bounce, 1.0); // with the glow that bounce rays meet first
  case VIEW_INDIRECT: return coated(coats[i], l.bounce, 0.0);
  case VIEW_CACHE: return 0.5 * l.bounce;
  }
  if (!hasFace(texel.w)) return vec3(0);
  if (frame.view == VIEW_HISTORY) return heat(1.0 - log2(max(l.count, 1.0)) / 6.0);
  return heat(sqrt(l.variance.x + l.variance.y) / (strengthOf(l.direct + l.bounce) + 1e-9));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  vec3 radiance = radianceAt(pixel), behind = vec3(BACKDROP ? behinds[indexOf(pixel)].fresh : 0.0, 0, 0); // of each part
  uint key = SHINE && DENOISED ? texels[indexOf(pixel)].w : 0u, own = wayOf(key);
  // push.memory is 0 if the last sample was of another view.
  uint before = SHINE && DENOISED && push.memory > 0.0 ? held[indexOf(pixel)] : 0u;
  float behindBefore = BACKDROP && SHINE && DENOISED ? behinds[indexOf(pixel)].held : 0.0;
  if (BACKDROP && SHINE && DENOISED) behinds[indexOf(pixel)].held = behind.x;
  if (SHINE && DENOISED) held[indexOf(pixel)] = packShared(radiance, 0.5) & ~TAG_BITS | tagOf(key, own);
  if (own != 0u) {
    // A rough ground's reflection is noisy, and a cloud's parts change quickly at its edge. So each pixel takes the mean of all that are near.
    uint sort = key >> KEY_GLOSS_SHIFT & 3u;
    bool hazy = OPTICS && sort == OF_MEDIUM && push.samples < SETTLED, rough = GROUNDED && sort == OF_GROUND && frame.studio.groundAlpha > 0.01;
    bool blurred = hazy || rough && own == MIRRORED;
    vec4 first = vec4(0), second = vec4(0), same = vec4(0);
    float sameBehind = 0.0;
    for (int n = 0; n < 9; n++) {
      ivec2 at = pixel + ivec2(n % 3 - 1, n / 3 - 1);
      uint way = inPicture(at) ? partOf(texels[indexOf(at)].w, key) : 0u;
      if (way == 0u || way == own && !blurred) continue;
      vec4 part = vec4(radianceAt(at), 1);
      float share = BACKDROP ? behinds[indexOf(at)].fresh : 0.0;
      if (way == own) {
        same += part, sameBehind += share;
      } else if (way == own % 3u + 1u) {
        first += part, behind.y += share;
      } else {
        second += part, behind.z += share;
      }
    }
    behind.yz /= max(vec2(first.a, second.a), 1.0);
    if (blurred) radiance = same.rgb / same.a, behind.x = sameBehind / same.a;
    if (hazy || rough && own != MIRRORED) before = 0u;
    // At rest, a pixel's own last part is sharper than its neighbours' are.
    if ((before & TAG_BITS) == tagOf(key, own % 3u + 1u) && first.a > 0.0) first = vec4(unpackShared(before & ~TAG_BITS), 1), behind.y = behindBefore;
    if ((before & TAG_BITS) == tagOf(key, (own + 1u) % 3u + 1u) && second.a > 0.0) second = vec4(unpackShared(before & ~TAG_BITS), 1), behind.z = behindBefore;
    // At the rim of the glass a part may be missing, and the others stand in for it.
    float parts = (key & KEY_THREE_WAYS) != 0u ? 3.0 : 2.0, found = 1.0 + sign(first.a) + sign(second.a);
    radiance = (radiance + first.rgb / max(first.a, 1.0) + second.rgb / max(second.a, 1.0)) * max(parts / found, 1.0);
    behind *= max(parts / found, 1.0);
  }
  colours[indexOf(pixel)] = vec4(radiance, behind.x + behind.y + behind.z);
}
