#version 460
// Puts the colours back on the filtered light, and fades to the plain mean as that converges.
#include "frame.glsl"
#include "texel.glsl"

layout(std430, binding = 1) readonly buffer Texels { uvec2 texels[]; };
layout(std430, binding = 2) readonly buffer Coats { uvec4 coats[]; };
layout(std430, binding = 3) readonly buffer Mean { vec4 mean[]; };
layout(std430, binding = 4) writeonly buffer Picture { uvec2 picture[]; };

// lightAt returns a pixel's light or, if the filter found none for its face, a neighbour's.
vec3 lightAt(ivec2 pixel) {
  Texel t = unpackTexel(texels[indexOf(pixel)]);
  if (t.face == NO_FACE) return vec3(0);
  for (int n = 0; n < 4 && t.count == 0.0; n++) {
    ivec2 at = pixel + (n < 2 ? ivec2(2 * n - 1, 0) : ivec2(0, 2 * n - 5));
    if (inPicture(at)) t = unpackTexel(texels[indexOf(at)]);
  }
  return t.light;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  vec3 radiance = mean[i].rgb;
  if (frame.plain < 1.0) {
    uvec4 coat = coats[i];
    radiance = mix(unpackHalves(coat.xy).rgb * lightAt(pixel) + unpackHalves(coat.zw).rgb, radiance, frame.plain);
  }
  picture[i] = packHalves(vec4(radiance, 1));
}
