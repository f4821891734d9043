#version 460
// Blurs the finished picture as the lens would, by the depth of the hits. push.stride says which step this is.
#include "frame.glsl"
#include "surface.glsl"
#define LENS_BINDING 3
#define LENS_ACCESS
#include "lens.glsl"

layout(std430, binding = 1) readonly buffer Picture { vec4 picture[]; };
layout(std430, binding = 2) readonly buffer Guide { uvec4 guide[]; };
layout(std430, binding = 4) writeonly buffer Focused { vec4 focusedPicture[]; }; // only for READ_OUT

const int SHRINK = 0, GATHER = 1, FILL = 2, READ_OUT = 3;

// The radius of the widest blur, against the picture's height.
const float WIDEST = 0.03;

const int OWN_TAPS = THRIFTY ? 48 : 96, FRONT_TAPS = THRIFTY ? 32 : 64;

float widest() { return 0.5 * WIDEST * float(push.height); }

// A dab is a cell's light and the radius that the lens spreads it over, in cells: negative before the focus.
vec4 dabAt(ivec2 cell) { return blurAt(cell); }

// shrink gives a cell the depth of its nearest pixel, since that one hides the others.
uvec2 shrink(ivec2 cell) {
  vec3 light = vec3(0);
  float depth = ENDLESS_DEPTH;
  for (int n = 0; n < 4; n++) {
    ivec2 pixel = min(2 * cell + ivec2(n & 1, n >> 1), ivec2(push.width, push.height) - 1);
    Surface s = unpackSurface(guide[tracedIndex(pixel)]);
    light += 0.25 * picture[indexOf(pixel)].rgb;
    if (s.kind != SKY) depth = min(depth, max(s.distance * dot(rayThrough(pixel, vec2(0)).dir, push.forward), 1e-3));
  }
  float radius = 0.5 * frame.grade.lensRadius * defocus(asideOf(2 * cell, vec2(0.5)), depth) / voxelsPerPixel(1.0);
  return uvec2(packShared(light, 0.5), packHalf2x16(vec2(clamp(radius, -widest(), widest()), 0)));
}

// turned turns a direction by the golden angle, which spreads any number of taps evenly.
vec2 turned(vec2 v) { return mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688) * v; }

// inFront is 1 for a dab that lies over this cell's: nearer, and more blurred.
float inFront(float radius, float own) { return radius < own ? clamp(abs(radius) - abs(own) - 0.5, 0.0, 1.0) : 0.0; }

float reaches(float radius, float away) { return clamp(abs(radius) - away + 0.5, 0.0, 1.0); }

// ownDisc blurs a cell with what is behind and beside it. Something sharp before it does not bleed in.
vec3 ownDisc(ivec2 cell, vec4 own) {
  int taps = min(int(1.5 * PI * own.a * own.a) + 1, OWN_TAPS);
  vec4 sum = vec4(own.rgb, 1);
  vec2 towards = vec2(1, 0);
  for (int n = 1; n < taps; n++) {
    float away = abs(own.a) * sqrt((float(n) + 0.5) / float(taps));
    vec4 dab = dabAt(cell + ivec2(round((towards = turned(towards)) * away)));
    sum += vec4(dab.rgb, 1) * (dab.a < own.a ? reaches(dab.a, away) * (1.0 - inFront(dab.a, own.a)) : 1.0);
  }
  return sum.rgb / sum.a;
}

uvec2 gather(ivec2 cell) {
  vec4 own = dabAt(cell), front = vec4(0);
  float frontRadius = 0.0, step = widest() / float(FRONT_TAPS);
  vec2 towards = vec2(1, 0);
  for (int n = 0; n < FRONT_TAPS; n++) {
    // The taps crowd towards the middle, for the sake of small blurs. Each stands for a ring.
    float away = (float(n) + 0.5) * step;
    vec4 dab = dabAt(cell + ivec2(round((towards = turned(towards)) * away)));
    float cover = inFront(dab.a, own.a) * reaches(dab.a, away) * 2.0 * away * step / max(dab.a * dab.a, 0.25);
    front += vec4(dab.rgb, 1) * cover, frontRadius += abs(dab.a) * cover;
  }
  front /= max(front.a, 1.0);
  // A cell is itself a blur of about this radius.
  float soft = smoothstep(0.2, 0.95, abs(own.a));
  vec3 spread = front.rgb + (1.0 - front.a) * soft * ownDisc(cell, own);
  // Half the distance between taps, which is the width of the pattern that they leave.
  float gaps = max(abs(own.a) * sqrt(PI / float(OWN_TAPS)), min(3.0 * frontRadius, widest()) * sqrt(PI / float(FRONT_TAPS))) * 0.6;
  return uvec2(packShared(spread, 0.5), packHalf2x16(vec2((1.0 - front.a) * (1.0 - soft), gaps)));
}

uvec2 fill(ivec2 cell) {
  float gaps = unpackHalf2x16(lensCells[lensIndex(1, cell)].y).y, side = min(gaps, 1.0);
  int step = max(int(gaps + 0.3), 1);
  vec3 weights = vec3(side, 3.0 - 2.0 * side, side) / 3.0;
  vec4 sum = vec4(0);
  for (int n = 0; n < 9; n++) sum += unpackBlur(lensCells[lensIndex(1, cell + step * ivec2(n % 3 - 1, n / 3 - 1))]) * (weights[n % 3] * weights[n / 3]);
  return uvec2(packShared(sum.rgb, 0.5), packHalf2x16(vec2(sum.a, 0)));
}

void main() {
  ivec2 at = thisPixel();
  if (push.stride == READ_OUT) {
    if (inPicture(at)) focusedPicture[indexOf(at)] = vec4(focused(picture[indexOf(at)].rgb, at), 1);
  } else if (within(at, lensSize())) {
    lensCells[lensIndex(push.stride & 1, at)] = push.stride == SHRINK ? shrink(at) : push.stride == GATHER ? gather(at) : fill(at);
  }
}
