#version 460
// Draws the drops and flakes that are near the eye. They hang in a slanted grid that sinks with the clock,
// at most one to a cell, and the one that shows most in a pixel is tested for shelter.
#include "frame.glsl"
#include "walk.glsl"
#include "texel.glsl"
#include "sky.glsl"
#include "weather.glsl"
#include "air.glsl"

layout(std430, binding = 7) readonly buffer Sights { uvec4 sights[]; };
layout(std430, binding = 8) readonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 9) buffer Coats { Coat coats[]; };

// Lengths are cells of the grid. A streak is a drop's fall while a shutter is open.
const int CELLS_CROSSED = 36;
const float NEAREST = 0.6, FARTHEST = 20.0;
const float DROP_RADIUS = 0.004, STREAK = 0.25, FLAKE_RADIUS = 0.022;

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  WeatherParams w = frame.sky.weather;
  Ray ray = rayThrough(pixel, push.jitter);
  vec3 from = w.eye + (ROUND ? fromEye(ray, 0.0) * frame.globe.rainAxes : fromEye(ray, 0.0)) * w.perVoxel, dir = ROUND ? ray.dir * frame.globe.rainAxes : ray.dir;
  dir.xy -= w.slant * dir.z;
  vec3 cell = floor(from), stride = 1.0 / max(abs(dir), 1e-9), exits = abs(cell + step(0.0, dir) - from) * stride;
  Sight sight = unpackSight(sights[i]);
  bool window = SHINE && sight.beyond > 0.0 && dot(sight.dir, ray.dir) > STRAIGHT_ON;
  float reach = min((sight.reach + (window ? sight.gap + sight.beyond : 0.0)) * w.perVoxel, FARTHEST), entered = 0.0;
  vec3 best = vec3(0); // its opacity, its distance, and whether it is snow
  for (int n = 0; n < CELLS_CROSSED && entered < reach; n++) {
    uvec3 id = uvec3(ivec3(cell)) & 255u;
    vec4 drop = unpackUnorm4x8(pcg((id.x | id.y << 8 | id.z << 16) * 747796405u + 1u));
    if (drop.w < w.drops) {
      vec3 centre = cell + mix(vec3(0.1, 0.1, STREAK), vec3(0.9, 0.9, 1.0 - STREAK), drop.xyz) - from;
      bool snow = drop.w < w.drops * snowShare(altitudeOf(vec3(ray.cell)) + centre.z / w.perVoxel);
      // Nothing is drawn thinner than a pixel, but fainter instead.
      float radius = snow ? FLAKE_RADIUS * (0.5 + drop.x) : DROP_RADIUS, drawn = max(radius, 0.7 * voxelsPerPixel(length(centre) / w.perVoxel) * w.perVoxel);
      vec3 scale = 1.0 / vec3(drawn, drawn, snow ? drawn : STREAK), o = centre * scale, d = dir * scale;
      float t = dot(o, d) / dot(d, d);
      o -= d * t;
      float opacity = max(1.0 - dot(o, o), 0.0) * (snow ? min(1.6 * radius * radius / (drawn * drawn), 1.0) : 0.6 * sqrt(radius / drawn));
      opacity *= smoothstep(NEAREST, 2.0 * NEAREST, t) * (1.0 - smoothstep(0.6 * FARTHEST, FARTHEST, t));
      if (opacity > best.x && t < reach) best = vec3(opacity, t, snow);
    }
    entered = -greatest(-exits);
    vec3 crossed = vec3(equal(exits, vec3(entered)));
    cell += crossed * sign(dir), exits += crossed * stride;
  }
  if (best.x < 0.004) return;
  vec3 at = ray.frac + ray.dir * max(best.y / w.perVoxel - 0.01, 0.0);
  ivec3 voxel = clamp(ray.cell + ivec3(floor(at)), 0, WINDOW_LAST);
  if (!underOpenSky(voxel, fract(at))) return;
  vec3 light = frame.sky.mean * (0.9 + 0.5 * best.z) + sunLightAt(voxel) * (0.04 + 0.08 * best.z);
  coats[i] = veiled(coats[i], vec3(1.0 - best.x), light * best.x, SHINE && best.y < sight.reach * w.perVoxel ? texels[i].w : 0u);
}
