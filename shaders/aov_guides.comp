#version 460
// Adds a sample to the albedo, the normal and the occlusion of the first surface that each pixel sees.
// push.share is the sample's weight, push.stride the rays for occlusion, and push.memory the voxels that they reach.
#include "path.glsl"
#define TEXTURES_BINDING 13
#include "appearance.glsl"

layout(std430, binding = 10) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 11) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 12) readonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 14) buffer Albedos { vec4 albedos[]; }; // and the share of rays that are not occluded
layout(std430, binding = 15) buffer Normals { vec4 normals[]; }; // and the weight of the samples so far

// openShare sends rays by the cosine. All of a pixel's, over its samples, are one even sequence.
float openShare(Ray from, vec3 normal, uint start) {
  float open = 0.0;
  for (int n = 0; n < push.stride; n++) {
    uint along = push.samples * uint(push.stride) + uint(n);
    vec2 u = vec2(unit(start + along * 3242174889u), unit(pcg(start) + along * 2447445414u));
    from.dir = basisOf(normal) * vec3(onDisc(u), sqrt(max(1.0 - u.x, 1e-8)));
    Walk w = beginWalk(from, reciprocal(from.dir));
    uint kind = advance(w, push.memory, WANTED_BY_LIGHT, TO_SOLID);
    Surface met = onGround(from, Surface(ivec3(0), 0u, walked(w), 0u, kind == SOLID ? SOLID : SKY, 0u, 0u, false, vec3(0)));
    open += float(met.kind != SOLID || met.distance >= push.memory);
  }
  return open / float(max(push.stride, 1));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  Surface s = unpackSurface(hits[i]);
  vec4 albedo = vec4(0, 0, 0, 1);
  vec3 normal = vec3(0);
  if (isFarHit(hits[i])) {
    Surface far = unpackFarHit(hits[i]);
    albedo.rgb = materials[far.material].colour, normal = far.normal;
  } else if (s.kind == SOLID) {
    Ray ray = rayThrough(pixel, push.jitter);
    comeTo(ray, s);
    Appearance d = appearanceOf(s, clamp(vec3(ray.cell - s.cell) + ray.frac, 0.0, 1.0), ray.dir, voxelsPerPixel(s.distance));
    // The spot that is lit has been lifted clear of the contour's steps.
    if (CONTOUR && (places[i].w & (SPOT_FOUND | SPOT_FOLLOWED)) == SPOT_FOUND) ray = Ray(unpackCell(places[i].xy), unpackFraction(texels[i].z), ray.dir);
    normal = d.normal;
    albedo = vec4(materials[d.material].colour * d.tint, openShare(ray, CONTOUR && s.rounded ? s.normal : vec3(normalOf(s.face)), pcg(uint(i) * 747796405u + 7u)));
  }
  bool first = push.samples == 0u;
  float total = (first ? 0.0 : normals[i].w) + push.share;
  albedos[i] = first ? albedo : mix(albedos[i], albedo, push.share / total);
  normals[i] = vec4(first ? normal : mix(normals[i].xyz, normal, push.share / total), total);
}
