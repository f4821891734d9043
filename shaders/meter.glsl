// What the meter knows. render/meter.go reads the same layout, up to the tallies.

// The histogram's bins, by the log2 of the luminance at their middles.
const int BINS = 128;
const float FIRST_BIN = -22.0, BIN_STOPS = 0.25;

layout(std430, binding = METER_BINDING) METER_ACCESS buffer Meter {
  float stops;            // the exposure that the eye has come to
  float target;           // and the one it is going to
  float level;            // the scene's luminance, in stops
  uint histogram[BINS];   // of the whole picture
  uint tallies[2 * BINS]; // under way: that, and then the one weighted by the metering area
} meter;

// fromCentre returns the squared distance of a point from the middle of the picture, which is 1 in the corners.
float fromCentre(vec2 uv) {
  vec2 corner = vec2(frame.grade.aspect, 1), at = (2.0 * uv - 1.0) * corner;
  return dot(at, at) / dot(corner, corner);
}
