#version 460
// Keeps each pixel's coat as it is before the air's passes, with only what its first surface emits as the glow.
#include "path.glsl"

layout(std430, binding = 10) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 11) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 12) readonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 13) readonly buffer Coats { Coat coats[]; };
layout(std430, binding = 14) writeonly buffer Bare { Coat bare[]; };

// A share of the glow. Less than this, when the headlamp's has been taken away, is the rounding of the spot and the coat.
const float ROUNDING = 0.03;

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  uvec4 place = places[i], texel = texels[i];
  Surface s = unpackSurface(hits[i]);
  vec3 colour = coated(coats[i], vec3(1), 0.0), glow = coated(coats[i], vec3(0), 1.0), emission = glow;
  if (isFarHit(hits[i])) {
    emission = min(glow, emitted(unpackFarHit(hits[i]).material));
  } else if (s.kind == SOLID && (place.w & (SPOT_FOUND | SPOT_FOLLOWED)) != SPOT_FOUND) {
    // What a mirror or glass shows has been turned once, and so is direct light.
    emission = min(glow, emitted(s.material) / (wayOf(texel.w) == 0u ? 1.0 : (texel.w & KEY_THREE_WAYS) != 0u ? 3.0 : 2.0));
  } else if (HEADLAMP && s.kind == SOLID) {
    Spot spot = unpackSpot(place.xy, place.w, unpackFraction(texel.z), texel.y);
    emission = max(glow - colour * roughShare(spot, place.y >> 16) * fromHeadlamp(spot).light, 0.0);
    if (greatest(emission) < ROUNDING * greatest(glow) + 1e-6) emission = vec3(0);
  }
  // The sky is emission with all the air before it, which a glow above any coat's stands for.
  bare[i] = s.kind == SKY ? packCoat(vec3(0), vec3(MAX_HALF)) : packCoat(colour, emission);
}
