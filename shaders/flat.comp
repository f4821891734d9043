#version 460
// The views that need no light: draft, and the debug views of the hit buffer.
#include "frame.glsl"
#include "surface.glsl"
#define MATERIALS_BINDING 1
#include "material.glsl"

layout(std430, binding = 2) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 3) buffer Mean { vec4 mean[]; };

// render.View numbers these.
const uint DRAFT = 1u, ALBEDO = 2u, NORMALS = 3u, DEPTH = 4u, MATERIAL = 5u, LEVEL = 6u, STEPS = 7u, XRAY = 8u;

vec3 rainbow(float t) { return pow(0.55 + 0.42 * cos(2.0 * PI * (t + vec3(0.0, 0.33, 0.67))), vec3(2.2)); }

float shading(Surface s, vec3 dir) { return flatShading(vec3(normalOf(s.face)), dir); }

vec3 shade(Surface s, vec3 dir) {
  vec3 backdrop = mix(vec3(0.018, 0.019, 0.022), vec3(0.06, 0.066, 0.08), 0.5 + 0.5 * dir.z);
  if (frame.view == STEPS) return rainbow(0.62 + 0.45 * min(float(s.steps) / 96.0, 1.0)) * min(0.15 + float(s.steps) / 48.0, 1.0);
  if (s.kind != SOLID) return frame.view == XRAY || frame.view == DRAFT && s.kind == SKY ? backdrop : vec3(0);
  if (frame.view == XRAY) {
    // Air below the eye is cool and above it warm, and all of it fades into the rock with distance.
    float rise = float(s.cell.z - push.eyeCell.z) - push.forward.z * s.distance;
    vec3 colour = mix(vec3(0.1, 0.42, 0.72), vec3(0.95, 0.62, 0.25), smoothstep(-160.0, 160.0, rise));
    return mix(backdrop, colour * shading(s, dir) * shading(s, dir) * 1.3, 1.0 - smoothstep(350.0, 950.0, s.distance));
  }
  vec4 material = materials[s.material];
  switch (frame.view) {
  case ALBEDO: return material.rgb;
  case NORMALS: return 0.5 + 0.5 * vec3(normalOf(s.face));
  case DEPTH: return vec3(s.distance);
  case MATERIAL: return rainbow(float(s.material) * 0.618034);
  case LEVEL: return rainbow(float(s.level) * 0.15 + 0.62) * shading(s, dir);
  }
  if (material.a > 0.0) return material.rgb;
  return mix(backdrop, material.rgb * shading(s, dir), 0.5 + 0.5 * 160.0 / (160.0 + s.distance));
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  vec3 colour = shade(unpackSurface(hits[i]), rayThrough(pixel, push.jitter).dir);
  mean[i] = vec4(push.samples == 0u ? colour : mix(mean[i].rgb, colour, 1.0 / float(push.samples + 1u)), 1);
}
