#version 460
// Blurs the air's light among cells of like depth, the less the more samples they have.
#include "frame.glsl"
#include "surface.glsl"
#include "texel.glsl"
#include "sky.glsl"
#include "air.glsl"

layout(std430, binding = 1) readonly buffer Fresh { uvec4 fresh[]; };
layout(std430, binding = 2) writeonly buffer Cells { AirCell cells[]; };

// Cells. Few rays find the sky through a hole in a roof, and what they bring has no sharp edges to keep.
const int SKY_BLUR = 6;

// For each sample. The light of ore comes in spots of pure colour, so its blur starts some six cells wide.
const float ORE_NARROWING = 0.003;

vec3 smoothSky(ivec2 cell, ivec2 size, float depth) {
  vec4 sum = vec4(0);
  for (int y = max(cell.y - SKY_BLUR, 0); y <= min(cell.y + SKY_BLUR, size.y - 1); y++) {
    for (int x = max(cell.x - SKY_BLUR, 0); x <= min(cell.x + SKY_BLUR, size.x - 1); x++) {
      uvec2 tap = fresh[y * size.x + x].zw;
      vec2 away = vec2(ivec2(x, y) - cell) / float(SKY_BLUR + 1);
      sum += vec4(unpackShared(tap.x), 1) * max(1.0 - dot(away, away), 0.0) * likeness(unpackHalf2x16(tap.y).x, depth);
    }
  }
  return sum.rgb / sum.a;
}

void main() {
  ivec2 cell = thisPixel(), size = airCells(ivec2(push.width, push.height));
  if (!within(cell, size)) return;
  uvec4 own = fresh[cell.y * size.x + cell.x];
  bool foggy = FOG_LAYERS || FOG_VOLUMES && frame.sky.air.volumeCount > 0u; // a generator's mists may all be out of sight
  float depth = unpackHalf2x16(own.w).x, count = unpackHalf2x16(own.w).y, narrowing = min(0.06 + 0.05 * sqrt(count), foggy && LIGHTS ? ORE_NARROWING * count : 1.0);
  int radius = narrowing < 0.02 ? 8 : narrowing < 0.1 ? 5 : 2;
  vec4 fog = vec4(0);
  vec2 open = vec2(0), brightest = vec2(0); // the two greatest luminances
  vec3 spark = vec3(0);
  for (ivec2 offset = ivec2(-radius); offset.y <= radius; offset = offset.x < radius ? offset + ivec2(1, 0) : ivec2(-radius, offset.y + 1)) {
    ivec2 at = cell + offset;
    if (within(at, size)) {
      uvec4 tap = fresh[at.y * size.x + at.x];
      float weight = exp(-narrowing * float(offset.x * offset.x + offset.y * offset.y)) * likeness(unpackHalf2x16(tap.w).x, depth);
      vec3 light = unpackShared(tap.x);
      fog += vec4(light, 1) * weight, open += unpackUnorm2x16(tap.y) * weight;
      float level = luminance(light);
      if (level > brightest.x) spark = light * weight;
      brightest = vec2(max(level, brightest.x), max(min(level, brightest.x), brightest.y));
    }
  }
  // One lucky sample of a lamp would show as a ball, so the brightest cell is held to the next.
  if (brightest.x > 0.0) fog.rgb = max(fog.rgb - spark * (1.0 - brightest.y / brightest.x), 0.0);
  vec3 sky = foggy && SKY_LIT ? smoothSky(cell, size, depth) : vec3(0);
  cells[cell.y * size.x + cell.x] = AirCell(own.x, own.z, own.y, packShared(fog.rgb / fog.a + sky, 0.5), packUnorm2x16(open / fog.a), depth, count);
}
