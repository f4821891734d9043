#version 460
// Lights the far hits, and puts far land in place of the sky that the surface pass found in a mirror or through glass.
// A thread lights one pixel of its square, and the others of its sort share that.
#include "far.glsl"
#include "texel.glsl"
#include "air.glsl"
#include "far_notes.glsl"

layout(std430, binding = 8) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 9) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 10) buffer Coats { Coat coats[]; };

void main() {
  int count = push.sparse * push.sparse;
  ivec2 leaders = ivec2(-1); // of each sort
  bool sea = false;
  for (int turn = 0; turn < count; turn++) {
    int n = inTurn(turn);
    uvec4 texel = inPicture(inSquare(n)) ? texels[indexOf(inSquare(n))] : uvec4(0);
    uint sort = noteOf(texel);
    leaders = mix(leaders, ivec2(n), bvec2(sort == FAR_IN_VIEW, sort == SKY_IN_MIRROR));
    sea = sea || sort == FAR_IN_VIEW && isSea(texel.y >> 16);
  }
  [[dont_unroll]] for (uint sort = leaders.x >= 0 ? FAR_IN_VIEW : SKY_IN_MIRROR; sort <= (SHINE && leaders.y >= 0 ? SKY_IN_MIRROR : FAR_IN_VIEW); sort++) {
    bool mirrored = SHINE && sort == SKY_IN_MIRROR;
    ivec2 pixel = inSquare(mirrored ? leaders.y : leaders.x);
    uvec4 first = texels[indexOf(pixel)];
    seedRandom(uint(indexOf(pixel)), 12u);
    Ray ray = mirrored ? Ray(unpackCell(places[indexOf(pixel)].xy), vec3(0.5), unpackDirection(first.y)) : rayThrough(pixel, push.jitter);
    vec3 from = mirrored ? fromEye(ray, 0.0) : rayStart(pixel, ray), added = vec3(0), passed = vec3(1);
    Surface s = unpackFarHit(first);
    shell = mirrored ? 1u : shellOf(first), asking = mirrored || (first.y & FAR_ASKS) != 0u;
    if (mirrored) s = walkFar(from, ray.dir, nearExit(from, ray.dir), ENDLESS, WANTED_BY_LIGHT);
    FarLight light = FarLight(vec3(0), vec3(0), 0.0);
    if (s.kind == SOLID) light = lightFar(s, from, ray.dir, mirrored ? isSea(s.material) : sea, alongCurve(thisPixel()));
    if (s.kind == SOLID && mirrored) passed = throughHaze(sightline(ray, s.distance), s.distance, vec2(1, 0), false, added);

    for (int n = 0; n < count; n++) {
      int i = indexOf(inSquare(n));
      uvec4 texel = inPicture(inSquare(n)) ? texels[i] : uvec4(0);
      if (noteOf(texel) == sort) {
        bool owed = ROUND && mirrored && texel.x == OWED_IN_MIRROR;
        vec3 glow = radianceOf(mirrored ? s.material : texel.y >> 16, light) * passed + added;
        if (mirrored) glow = max(coated(coats[i], vec3(0), 1.0) - (owed ? vec3(0) : unpackShared(texel.x)), 0.0) + unpackShared(texel.z) * glow;
        if (s.kind == SOLID) coats[i] = packCoat(vec3(0), glow);
        if (s.kind == SOLID || !owed) texels[i].xyz = uvec3(0);
      }
    }
  }
}
