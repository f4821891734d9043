#version 460
// Meters the picture on a 64 x 64 grid, in one workgroup, and eases the exposure towards the result.
#include "frame.glsl"

layout(std430, binding = 1) readonly buffer Picture { vec4 picture[]; };
layout(std430, binding = 2) buffer Meter { float meteredStops; };

// A scene of this luminance is shown at middle grey. Dimmer ones are lifted only
// most of the way, so that a cave still feels like one.
const float DAYLIGHT = 0.3;
const float MIDDLE_GREY = 0.18;
const float LIFT = 0.78;
const float MAX_STOPS = 7.0;

shared vec2 sums[64];

void main() {
  // A mean of square roots: a logarithm would be ruled by black, a plain mean by lamps.
  vec2 sum = vec2(0);
  for (int n = 0; n < 64; n++) {
    vec2 at = (vec2(gl_LocalInvocationID.xy * 8u) + vec2(n & 7, n >> 3) + 0.5) / 64.0;
    float light = luminance(picture[indexOf(ivec2(at * vec2(push.width, push.height)))].rgb);
    if (light > 0.0) sum += vec2(sqrt(light), 1);
  }
  sums[gl_LocalInvocationIndex] = sum;
  barrier();
  if (gl_LocalInvocationIndex != 0u) return;
  for (int n = 1; n < 64; n++) sum += sums[n];
  if (sum.y == 0.0) return;
  float scene = 2.0 * log2(sum.x / sum.y);
  float stops = clamp(log2(MIDDLE_GREY / DAYLIGHT) + LIFT * (log2(DAYLIGHT) - scene), -MAX_STOPS, MAX_STOPS);
  meteredStops = mix(meteredStops, stops, frame.grade.adaptation);
}
