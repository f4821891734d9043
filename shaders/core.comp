#version 460
// Gives what glows a hot core: it is brighter and whiter where the eye looks through more of it. The light that it casts stays the same.
#include "frame.glsl"
#include "mirror.glsl"
#include "surface.glsl"
#include "texel.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"

layout(std430, binding = 8) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 9) readonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 10) buffer Coats { Coat coats[]; };

// Voxels of glow behind a point that make it about two thirds as hot as can be, and the most that are crossed.
const float HOT_DEPTH = 2.2;
const int MOST_CROSSED = 12;

// A full core is this much brighter, and has lost this share of its colour's depth, so orange turns yellow. An emission of FAINT has two thirds of that.
const float BRIGHTER = 1.5, WHITER = 0.85, FAINT = 2.0;

// glowingDepth is how far a ray stays among glowing voxels.
float glowingDepth(Ray ray) {
  Home home = homeAt(ray.cell);
  vec3 perVoxel = 1.0 / max(abs(ray.dir), 1e-9), exits = mix(1.0 - ray.frac, ray.frac, lessThan(ray.dir, vec3(0))) * perVoxel;
  float depth = 0.0;
  bool glows = true;
  for (int n = 0; glows && n < MOST_CROSSED; n++) {
    depth = min(exits.x, min(exits.y, exits.z));
    vec3 crossed = vec3(equal(exits, vec3(depth)));
    ray.cell += ivec3(crossed * sign(ray.dir)), exits += crossed * perVoxel;
    glows = materials[voxelNear(home, ray.cell)].emission > 0.0;
  }
  return depth;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  uvec4 place = places[i];
  float emission = materials[place.y >> 16].emission;
  if ((place.w & SPOT_FOUND) == 0u || emission == 0.0) return;
  uint face = place.w & 7u;
  Ray ray = Ray(unpackCell(place.xy), unpackFraction(texels[i].z), (place.w & SPOT_FOLLOWED) != 0u ? unpackDirection(texels[i].y) : rayThrough(pixel, push.jitter).dir);
  stepThrough(ray, ray.cell - normalOf(face), face);
  float heat = 1.0 - exp(-glowingDepth(ray) / HOT_DEPTH);
  heat *= heat * frame.studio.core * (1.0 - exp(-emission / FAINT));
  vec3 glow = coated(coats[i], vec3(0), 1.0);
  float most = max(greatest(glow), 1e-9);
  coats[i] = packCoat(coated(coats[i], vec3(1), 0.0), most * pow(glow / most + 1e-4, vec3(1.0 - WHITER * heat)) * (1.0 + BRIGHTER * heat));
}
