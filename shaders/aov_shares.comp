#version 460
// Finds the shares of each pixel's colour that are emission and indirect light. The rest is direct.
#include "frame.glsl"
#include "texel.glsl"

layout(std430, binding = 1) readonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 2) readonly buffer Split { uvec4 split[]; };
layout(std430, binding = 3) readonly buffer Coats { Coat coats[]; };
layout(std430, binding = 4) readonly buffer Bare { Coat bare[]; };
layout(std430, binding = 5) writeonly buffer Shares { uvec4 shares[]; }; // of emission and of indirect light, for each channel

// partsAt returns emission, indirect light, and all light.
mat3 partsAt(int i) {
  vec3 colour = coated(coats[i], vec3(1), 0.0), glow = coated(coats[i], vec3(0), 1.0), before = coated(bare[i], vec3(1), 0.0);
  vec3 passed = mix(colour / max(before, 1e-20), vec3(1), equal(before, vec3(0))); // by the air
  Light whole = unpackTexel(texels[i]), parts = unpackTexel(split[i]);
  vec3 bounced = parts.bounce / max(parts.direct + parts.bounce, 1e-20);
  return mat3(min(coated(bare[i], vec3(0), 1.0) * passed, glow), colour * whole.bounce * bounced, colour * (whole.direct + whole.bounce) + glow);
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  mat3 sum = partsAt(i);
  // A pixel of glass has only one of its ways, and its neighbours have the others.
  uint own = DENOISED ? wayOf(texels[i].w) : 0u;
  for (uint way = 1u; own != 0u && way <= 3u; way++) {
    mat3 others = mat3(0);
    float count = 0.0;
    for (int n = 0; way != own && n < 8; n++) {
      ivec2 at = pixel + around(n);
      if (inPicture(at) && partOf(texels[indexOf(at)].w, texels[i].w) == way) others += partsAt(indexOf(at)), count++;
    }
    sum += others / max(count, 1.0);
  }
  vec3 emission = sum[0] / max(sum[2], 1e-20), indirect = sum[1] / max(sum[2], 1e-20);
  if (coated(bare[i], vec3(0), 1.0).r > 0.99 * MAX_HALF) emission = vec3(1), indirect = vec3(0);
  shares[i] = uvec4(packUnorm2x16(vec2(emission.r, indirect.r)), packUnorm2x16(vec2(emission.g, indirect.g)), packUnorm2x16(vec2(emission.b, indirect.b)), 0u);
}
