#version 460
// Makes a second set of texels, of the two parts of what each bounce ray brought: the light of the sky or of a glowing
// face, which is direct, and light that had bounced before. The denoiser then treats them as it does any others.
#include "frame.glsl"
#include "texel.glsl"

layout(std430, binding = 1) readonly buffer Texels { uvec4 texels[]; }; // the bounce pass has left the first part in z
layout(std430, binding = 2) writeonly buffer Split { uvec4 split[]; };

// A share of the light. Two roundings of the same value may differ by this much.
const float ROUNDING = 1.0 / 128.0;

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  uvec4 texel = texels[indexOf(pixel)];
  vec3 whole = unpackShared(texel.y), bounced = max(whole - unpackShared(texel.z), 0.0);
  if (greatest(bounced) < ROUNDING * greatest(whole)) bounced = vec3(0);
  split[indexOf(pixel)] = uvec4(texel.z, packShared(bounced, 0.5), 0u, texel.w | 255u << KEY_OPEN_SHIFT); // all its variance is noise
}
