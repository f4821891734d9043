// The wind at the frame's time. render/internal/wind has the same layouts, and describes them.

struct Gust {
  ivec3 steps; uint phase;
  vec2  push;  vec2 afterPush;
};

struct Wave {
  uvec2 steps; uint phase; float voxels;
  vec2  along; float slope; float crest;
};

const int GUSTS = 8, SEA_WAVES = 24;

struct WindParams {
  vec2  lean;   vec2 heading;
  vec3  centre; uint round;
  float sway;   float flutter; vec2 afterFlutter;
  float bends[16];
  Gust  gusts[GUSTS];
  Gust  ripples[3];
  float slope;  float breaks;  vec2 afterBreaks;
  Wave  waves[SEA_WAVES];
};
