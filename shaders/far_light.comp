#version 460
// Lights the far hits, and puts far land in place of the sky that the surface pass found in a mirror or through glass.
// A thread has one of the squares that the near picture lights a pixel of. It lights one pixel, in turn, and the others of its sort share that.
#include "far.glsl"
#include "texel.glsl"
#include "air.glsl"

layout(std430, binding = 8) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 9) buffer Texels { uvec4 texels[]; };
layout(std430, binding = 10) buffer Coats { Coat coats[]; };

const uint NOT_FAR = 0u, SEEN = 1u, MIRRORED = 2u;

uint sortOf(uvec4 texel) { return hasFace(texel.w) || texel.xyz == uvec3(0) ? NOT_FAR : texel.z == 0u ? SEEN : MIRRORED; }

ivec2 inSquare(int n) { return thisPixel() * push.sparse + ivec2(n % push.sparse, n / push.sparse); }

void main() {
  int count = push.sparse * push.sparse;
  ivec2 leaders = ivec2(-1); // of each sort
  bool sea = false;
  for (int turn = 0; turn < count; turn++) {
    int n = int((uint(turn) + push.seed) % uint(count));
    uvec4 texel = inPicture(inSquare(n)) ? texels[indexOf(inSquare(n))] : uvec4(0);
    uint sort = sortOf(texel);
    leaders = mix(leaders, ivec2(n), bvec2(sort == SEEN, sort == MIRRORED));
    sea = sea || sort == SEEN && isSea(texel.y >> 16);
  }
  [[dont_unroll]] for (uint sort = leaders.x >= 0 ? SEEN : MIRRORED; sort <= (SHINE && leaders.y >= 0 ? MIRRORED : SEEN); sort++) {
    bool mirrored = SHINE && sort == MIRRORED;
    ivec2 pixel = inSquare(mirrored ? leaders.y : leaders.x);
    uvec4 first = texels[indexOf(pixel)];
    seedRandom(uint(indexOf(pixel)), 12u);
    Ray ray = mirrored ? Ray(unpackCell(places[indexOf(pixel)].xy), vec3(0.5), unpackDirection(first.y)) : rayThrough(pixel, push.jitter);
    vec3 from = mirrored ? fromEye(ray, 0.0) : startOf(pixel, ray), added = vec3(0), passed = vec3(1);
    Surface s = unpackFarHit(first);
    shell = mirrored ? 1u : shellOf(first), asking = mirrored || (first.y & FAR_ASKS) != 0u;
    if (mirrored) s = walkFar(from, ray.dir, nearExit(from, ray.dir), ENDLESS, WANTED_BY_LIGHT);
    FarLight light = FarLight(vec3(0), vec3(0), 0.0);
    if (s.kind == SOLID) light = lightFar(s, from, ray.dir, mirrored ? isSea(s.material) : sea, alongCurve(thisPixel()));
    if (s.kind == SOLID && mirrored) passed = throughHaze(sightline(ray, s.distance), s.distance, vec2(1, 0), false, added);

    for (int n = 0; n < count; n++) {
      int i = indexOf(inSquare(n));
      uvec4 texel = inPicture(inSquare(n)) ? texels[i] : uvec4(0);
      if (sortOf(texel) == sort) {
        vec3 glow = radianceOf(mirrored ? s.material : texel.y >> 16, light) * passed + added;
        if (mirrored) glow = max(coated(coats[i], vec3(0), 1.0) - unpackShared(texel.x), 0.0) + unpackShared(texel.z) * glow;
        if (s.kind == SOLID) coats[i] = packCoat(vec3(0), glow);
        texels[i].xyz = uvec3(0);
      }
    }
  }
}
