#version 460
// Puts the air before each pixel, with its own exact opacity and the light of the cells around it.
#include "frame.glsl"
#include "surface.glsl"
#include "texel.glsl"
#include "sky.glsl"
#include "air.glsl"

layout(std430, binding = 1) readonly buffer Sights { uvec4 sights[]; };
layout(std430, binding = 2) readonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 3) buffer Coats { Coat coats[]; };
layout(std430, binding = 4) readonly buffer Cells { AirCell cells[]; };

void main() {
  ivec2 pixel = thisPixel(), size = airCells(ivec2(push.width, push.height));
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  Sight sight = unpackSight(sights[i]);
  float depth = airDepth(sight);
  vec2 at = (vec2(pixel) + 0.5) / float(AIR_CELL) - 0.5, open = vec2(0);
  vec4 fog = vec4(0);
  for (int n = 0; n < 9; n++) {
    ivec2 tap = pixel / AIR_CELL + ivec2(n % 3 - 1, n / 3 - 1), inside = clamp(tap, ivec2(0), size - 1);
    int t = inside.y * size.x + inside.x;
    vec2 tent = 1.5 - abs(vec2(tap) - at);
    float weight = tent.x * tent.y * likeness(cells[t].depth, depth);
    fog += vec4(FOG ? unpackShared(cells[t].smoothFog) : vec3(0), 1) * weight;
    if (HAZY) open += unpackUnorm2x16(cells[t].smoothOpen) * weight;
  }
  coats[i] = throughAir(coats[i], SHINE ? texels[i].w : 0u, rayThrough(pixel, push.jitter), sight, AirLight(fog.rgb / fog.a, vec3(0), open / fog.a));
}
