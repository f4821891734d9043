#version 460
// Puts what is beyond the near window in place of the sky that the surface pass found in a mirror, or through glass.
#include "far.glsl"
#include "texel.glsl"
#include "air.glsl"

layout(std430, binding = 8) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 9) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 10) buffer Coats { Coat coats[]; };

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  uvec4 texel = texels[i];
  if (hasFace(texel.w) || texel.xyz == uvec3(0)) return;
  texels[i].xyz = uvec3(0);

  seedRandom(uint(i), 12u);
  Ray ray = Ray(unpackCell(places[i].xy), vec3(0.5), unpackDirection(texel.y));
  vec3 from = fromEye(ray, 0.0);
  Surface s = walkFar(from, ray.dir, nearExit(from, ray.dir), ENDLESS, WANTED_BY_LIGHT);
  if (s.kind != SOLID) return;
  vec3 added, radiance = lightFar(s, from, ray.dir, alongCurve(pixel));
  radiance = radiance * throughHaze(sightline(ray, s.distance), s.distance, vec2(1, 0), false, added) + added;
  coats[i] = packCoat(vec3(0), max(coated(coats[i], vec3(0), 1.0) - unpackShared(texel.x), 0.0) + unpackShared(texel.z) * radiance);
}
