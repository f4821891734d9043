// What turns radiance into a picture. render/grade.go and render/internal/grade have the same layouts.

const uint CURVE = HIGH_FEATURES & 3u; // look.AgX and the like

const float MIDDLE_GREY = 0.18;
const int BLOOM_LEVELS = 6;

// The inputs that one table of a LUT spans.
struct LutRange {
  vec3 from; int size; // 0 if there is no such table
  vec3 to;   int first;
};

struct GradeParams {
  mat3 balance;
  vec3 lift;  float contrast;
  vec3 gamma; float saturation;
  vec3 gain;  float highlights;
  LutRange shaper, cube;

  float bloomWeights[BLOOM_LEVELS];
  float bloomKept[BLOOM_LEVELS]; // the light left in the sharp picture, by the finest level in use
  ivec2 bloomCells;              // of the coarsest level
  float aspect, vignette;

  float greyScale;               // of the curve's input
  float lutStrength, rods, ev;
  float metered;                 // 1 or 0
  int area;
  float follow, least, most;
  uint steps, falseColour, clipping;

  float elapsed;                 // seconds since the meter last ran
  float toBright, toDark;        // stops a second; 0 is at once
  float sharpen;
  float lensRadius, focus;       // voxels
  vec2 focusSlope;               // how the depth of the plane of focus grows to the right and upwards
};
