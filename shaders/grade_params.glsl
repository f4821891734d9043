// What turns radiance into a picture. render/grade.go and render/internal/grade have the same layouts and bits.

const uint CURVE = HIGH_FEATURES & 3u;                     // look.AgX and the like
const bool BALANCED = (HIGH_FEATURES & 1u << 2) != 0u;
const bool SHAPED = (HIGH_FEATURES & 1u << 3) != 0u;       // contrast, saturation and highlights
const bool WHEELED = (HIGH_FEATURES & 1u << 4) != 0u;      // lift, gamma and gain
const bool TABLED = (HIGH_FEATURES & 1u << 5) != 0u;
const bool BLOOMED = (HIGH_FEATURES & 1u << 6) != 0u;
const bool VIGNETTED = (HIGH_FEATURES & 1u << 7) != 0u;
const bool RODS = (HIGH_FEATURES & 1u << 8) != 0u;
const bool DITHERED = (HIGH_FEATURES & 1u << 9) != 0u;
const bool FALSE_COLOUR = (HIGH_FEATURES & 1u << 10) != 0u;
const bool CLIPPING = (HIGH_FEATURES & 1u << 11) != 0u;
const bool LENS_BLUR = (HIGH_FEATURES & 1u << 12) != 0u;   // depth of field, from the finished picture
const bool THIN_LENS = (HIGH_FEATURES & 1u << 13) != 0u;   // and from rays that start all over the aperture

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
  uint steps, unused[2];

  float elapsed;                 // seconds since the meter last ran
  float toBright, toDark;        // stops a second; 0 is at once
  float sharpen;
  float lensRadius, focus;       // voxels
};
