#version 460
// The views that need no light: draft, and the debug views of the hit buffer.
#include "frame.glsl"
#include "walk.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"
#include "contour.glsl"
#define TEXTURES_BINDING 10
#include "appearance.glsl"

layout(std430, binding = 8) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 9) writeonly buffer Colours { vec4 colours[]; };

// relief is the light on the slope of the land from the north-west, as on a map: 1 on the level. It weighs how much is solid on either side.
float relief(Surface s) {
  int step = max(int(voxelsPerPixel(s.distance)), 1 << s.level);
  float rise = 0.0;
  for (int i = 0; i < 12; i++) {
    ivec3 aside = ivec3(-1 - i % 3, 1 + (i + 1) % 3, 0) * 2 * step, up = ivec3(0, 0, (i - 5) * step * 2 / 3);
    if (ROUND) aside = ivec3(frame.globe.east * float(aside.x) + frame.globe.north * float(aside.y)), up = ivec3(upAtCell(s.cell) * float(up.z));
    rise += float(voxelAt(s.cell - aside + up) != 0u) - float(voxelAt(s.cell + aside + up) != 0u);
  }
  return exp2(0.13 * rise);
}

// shadeLand is dim and nearly grey, so that the caves stand out from it.
vec3 shadeLand(Surface s) {
  vec3 colour = materials[s.material].colour;
  colour = mix(vec3(luminance(colour)), colour, 0.6);
  return 0.3 * colour / (1.0 + 2.5 * luminance(colour)) * relief(s);
}

// tintByHeight has more hues than the X-ray has indoors, to part the levels of a whole hill. rise is in voxels.
vec3 tintByHeight(float rise) {
  vec3 colour = mix(vec3(0.1, 0.08, 0.5), vec3(0.02, 0.2, 0.55), smoothstep(-450.0, -150.0, rise));
  colour = mix(colour, vec3(0.02, 0.34, 0.3), smoothstep(-200.0, 80.0, rise));
  colour = mix(colour, vec3(0.5, 0.42, 0.05), smoothstep(70.0, 230.0, rise));
  return mix(colour, vec3(0.7, 0.14, 0.03), smoothstep(200.0, 400.0, rise));
}

// edgeShade darkens a cave where it curves away or passes under another, by how much nearer or further the pixels round it are.
float edgeShade(ivec2 pixel, float distance) {
  float apart = 0.0;
  for (int n = 0; n < 4; n++) {
    ivec2 beside = clamp(pixel + 2 * ivec2(n < 2, n >= 2) * (1 - (n & 1) * 2), ivec2(0), ivec2(push.width, push.height) - 1);
    Surface other = unpackSurface(hits[indexOf(beside)]);
    apart += other.kind == SOLID ? min(abs(other.distance - distance) / (4.0 + 8.0 * voxelsPerPixel(distance)), 1.0) : 0.5;
  }
  return exp2(-apart);
}

// Voxels of water in which what lies beyond fades by half, and beyond which nothing shows.
const float MURK = 48.0, MURK_REACH = 256.0;

// shadeFromWithin is the draft view of an eye in water or glass. The hits take those for rock, so they have nothing to show.
vec3 shadeFromWithin(uint medium, Ray ray) {
  Walk w = beginWalk(ray, reciprocal(ray.dir));
  w.medium = medium;
  Surface s = surfaceOf(w, advance(w, MURK_REACH, WANTED_BY_EYE, TO_CHANGE) == SOLID ? SECTION : SKY);
  vec3 murk = 0.3 * materials[medium].colour;
  if (s.kind == SKY) return murk;
  uint met = voxelAt(s.cell);
  vec3 normal = vec3(0);
  normal[s.face >> 1] = -sign(ray.dir[s.face >> 1]);
  return mix(murk, materials[met == 0u ? medium : met].colour * flatShading(normal, ray.dir), 0.8 * exp2(-s.distance / MURK));
}

vec3 shade(Surface s, Ray ray, bool far, ivec2 pixel) {
  vec3 dir = ray.dir;
  uint medium = BURIED && frame.view == VIEW_DRAFT && push.parallel == 0.0 && !inBox(ray.cell, frame.cutMin, frame.cutMax) ? voxelAt(ray.cell) : 0u;
  if (medium != 0u && isTransparent(medium)) return shadeFromWithin(medium, ray);
  vec3 backdrop = mix(vec3(0.018, 0.019, 0.022), vec3(0.06, 0.066, 0.08), 0.5 + 0.5 * atEye(dir).z);
  if (frame.view == VIEW_STEPS) return heat(float(s.steps) / 96.0);
  if (frame.view == VIEW_XRAY && s.kind == SECTION) return shadeLand(s);
  if (s.kind != SOLID) return frame.view == VIEW_XRAY || frame.view == VIEW_DRAFT && s.kind == SKY ? backdrop : vec3(0);
  Appearance d = Appearance(s.material, vec3(1), s.normal);
  if (!far) d = appearanceOf(s, clamp(vec3(ray.cell - s.cell) + ray.frac + dir * s.distance, 0.0, 1.0), dir, voxelsPerPixel(s.distance));
  float shading = flatShading(d.normal, dir);
  if (frame.view == VIEW_XRAY) {
    // Air below what the eye looks at is cool and above it warm, and all of it fades with the rock before it.
    // Outdoors the eye looks at the land, and the caves are further from that level.
    float rise = atEye(vec3(s.cell - push.eyeCell)).z - atEye(push.forward).z * (push.parallel == 0.0 ? s.distance : push.parallel);
    vec3 colour = frame.outdoors != 0u ? tintByHeight(rise) : mix(vec3(0.05, 0.26, 0.62), vec3(0.85, 0.42, 0.12), smoothstep(-110.0, 130.0, rise));
    colour *= edgeShade(pixel, s.distance);
    // Seen square on, every face is shaded alike. Terraces eight voxels deep give the shape back.
    if (push.parallel != 0.0) colour *= 1.0 - 0.035 * mod(floor(s.distance), 8.0);
    return mix(backdrop, colour * shading * shading * 1.3, 1.0 - smoothstep(350.0, 950.0, float(s.steps)));
  }
  Material material = materials[d.material];
  material.colour *= d.tint;
  switch (frame.view) {
  case VIEW_ALBEDO: return material.colour;
  case VIEW_NORMALS: return 0.5 + 0.5 * d.normal;
  case VIEW_DEPTH: return vec3(s.distance);
  case VIEW_MATERIAL: return rainbow(float(d.material) * 0.618034);
  case VIEW_LEVEL: return rainbow(float(s.level) * 0.15 + 0.62) * shading;
  }
  if (material.emission > 0.0) return material.colour;
  return mix(backdrop, material.colour * shading, 0.5 + 0.5 * 160.0 / (160.0 + s.distance));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  bool far = isFarHit(hits[i]);
  Surface s = far ? unpackFarHit(hits[i]) : unpackSurface(hits[i]);
  colours[i] = BACKDROP && s.kind == SKY ? vec4(0, 0, 0, 1) : vec4(shade(s, rayThrough(pixel, push.jitter), far, pixel), 0);
}
