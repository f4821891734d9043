#version 460
// Meters the picture in two dispatches. The first tallies a histogram, and the second, of one
// workgroup, chooses an exposure from it. render/internal/grade/meter.go is the twin, less the adaptation.
#include "frame.glsl"
#define METER_BINDING 2
#define METER_ACCESS
#include "meter.glsl"

layout(std430, binding = 1) readonly buffer Picture { vec4 picture[]; };

const int TALLY = 0; // push.stride says which dispatch this is
const int GRID = 128, THREADS = 64;
const float WHOLE_SAMPLE = 1024.0; // tallies are integers

// Stops. A scene of this level is shown at middle grey however little the meter follows.
const float DAYLIGHT = -3.0;

// The meter ignores these shares of the picture: its darkest corners, and lamps.
const float DARK_SHARE = 0.1, BRIGHT_SHARE = 0.015;

// Stops from its target at which the eye begins to slow down.
const float EASING = 0.5;

shared uint tallies[2 * BINS];

float areaWeight(vec2 uv) {
  switch (frame.grade.area) {
  case 1: return exp2(-3.0 * fromCentre(uv));
  case 2: return 1.0 - smoothstep(0.005, 0.015, fromCentre(uv));
  case 3: return smoothstep(0.4, 0.6, uv.y);
  }
  return 1.0;
}

// spaceWeight leaves out the space round a planet, all but a little, so that a picture of nothing else is metered on its stars.
float spaceWeight(float light) { return ROUND && frame.globe.space > 0.0 ? max(smoothstep(0.3 * frame.globe.space, frame.globe.space, light), 0.004) : 1.0; }

// tally shares a pixel between two bins, so that the reading is as smooth as the light. Pure black is empty space.
void tally(ivec2 point) {
  vec2 uv = (vec2(point) + 0.5) / float(GRID);
  float light = luminance(picture[indexOf(ivec2(uv * vec2(push.width, push.height)))].rgb);
  if (light > 0.0) {
    float at = clamp((log2(light) - FIRST_BIN) / BIN_STOPS, 0.0, float(BINS - 1));
    int bin = min(int(at), BINS - 2);
    vec2 weights = vec2(1, areaWeight(uv) * spaceWeight(light)) * WHOLE_SAMPLE;
    uvec2 upper = uvec2(weights * (at - float(bin)) + 0.5), lower = uvec2(weights + 0.5) - upper;
    atomicAdd(tallies[bin], lower.x), atomicAdd(tallies[bin + 1], upper.x);
    atomicAdd(tallies[BINS + bin], lower.y), atomicAdd(tallies[BINS + bin + 1], upper.y);
  }
}

// levelOf is a mean of square roots: a mean of logarithms would be ruled by the shadows, and a plain one by the sky.
float levelOf(float total) {
  float from = DARK_SHARE * total, to = (1.0 - BRIGHT_SHARE) * total, below = 0.0, roots = 0.0;
  for (int bin = 0; bin < BINS; bin++) {
    float above = below + float(tallies[BINS + bin]);
    roots += max(min(above, to) - max(below, from), 0.0) * exp2(0.5 * (FIRST_BIN + float(bin) * BIN_STOPS));
    below = above;
  }
  return 2.0 * log2(roots / (to - from));
}

// adapted goes at an even speed and then brakes to a halt. It works on the journey that is left
// at full speed, which only counts down, so one long step ends where many short ones would.
float adapted(float stops, float target, float seconds) {
  float speed = target > stops ? frame.grade.toDark : frame.grade.toBright, away = abs(target - stops);
  float left = (away < EASING ? 2.0 * sqrt(away * EASING) : away + EASING) - speed * seconds;
  if (speed == 0.0 || left <= 0.0) return target;
  return target - sign(target - stops) * min(left < 2.0 * EASING ? left * left / (4.0 * EASING) : left - EASING, away);
}

void choose() {
  float total = 0.0;
  for (int bin = 0; bin < BINS; bin++) total += float(tallies[BINS + bin]);
  // push.memory is 0 if there is no reading to go on from.
  float level = total > 0.0 ? levelOf(total) : push.memory > 0.0 ? meter.level : DAYLIGHT;
  float target = clamp(log2(MIDDLE_GREY) - DAYLIGHT + frame.grade.follow * (DAYLIGHT - level), frame.grade.least, frame.grade.most);
  // The time that has passed was spent on the way to the last target, so a long rest makes no jump.
  float stops = push.memory > 0.0 ? adapted(adapted(meter.stops, meter.target, frame.grade.elapsed), target, 0.0) : target;
  meter.stops = clamp(stops, frame.grade.least, frame.grade.most), meter.target = target, meter.level = level;
}

void main() {
  int thread = int(gl_LocalInvocationIndex);
  bool tallying = push.stride == TALLY;
  for (int bin = thread; bin < 2 * BINS; bin += THREADS) tallies[bin] = tallying ? 0u : meter.tallies[bin];
  barrier();
  for (int n = 0; n < 4 && tallying; n++) tally(thisPixel() * 2 + ivec2(n & 1, n >> 1));
  barrier();
  for (int bin = thread; bin < 2 * BINS; bin += THREADS) {
    if (!tallying) {
      meter.tallies[bin] = 0u;
      if (bin < BINS) meter.histogram[bin] = tallies[bin];
    } else if (tallies[bin] != 0u) {
      atomicAdd(meter.tallies[bin], tallies[bin]);
    }
  }
  if (!tallying && thread == 0) choose();
}
