// From radiance to values for the display. render/internal/grade/colour.go and lut.go are the twins.
#include "curves.glsl"

layout(std430, binding = LUT_BINDING) readonly buffer Lut { float lut[]; };

// Rods take over from cones between these luminances, in stops.
const float CONES_FROM = -7.5, RODS_FROM = -9.75;
const vec3 ROD_RESPONSE = vec3(0.03, 0.56, 0.41), ROD_COLOUR = vec3(0.70, 1.02, 1.69);

vec3 exposed(vec3 c, vec2 uv) {
  if (RODS) {
    float night = 1.0 - smoothstep(RODS_FROM, CONES_FROM, max(log2(max(luminance(c), 1e-12)), meter.level));
    c = mix(c, ROD_COLOUR * dot(c, ROD_RESPONSE), frame.grade.rods * night);
  }
  float stops = frame.grade.ev + (frame.grade.metered != 0.0 ? meter.stops : 0.0);
  if (VIGNETTED) stops -= frame.grade.vignette * fromCentre(uv) * sqrt(fromCentre(uv));
  return c * exp2(stops);
}

// The exposed light, beyond middle grey, around which highlights begin to be held.
const float HELD_FROM = 1.0;

// shaped changes luminance and colour apart, so that contrast shifts no hue and saturation no brightness.
vec3 shaped(vec3 c) {
  float light = max(luminance(c), 1e-10);
  c = pow(max(c / light, 1e-6), vec3(frame.grade.saturation));
  c *= MIDDLE_GREY * pow(light / MIDDLE_GREY, frame.grade.contrast) / luminance(c);
  float over = max(greatest(c) - MIDDLE_GREY, 0.0) / HELD_FROM;
  return c * pow(1.0 + over * over, -0.5 * frame.grade.highlights);
}

vec3 lutEntry(int i) { return vec3(lut[3 * i], lut[3 * i + 1], lut[3 * i + 2]); }

// locate returns the entries before a colour, and how far it is from there to the next.
ivec3 locate(LutRange r, vec3 c, out vec3 beyond) {
  vec3 at = clamp((c - r.from) / (r.to - r.from), 0.0, 1.0) * float(r.size - 1);
  ivec3 entry = min(ivec3(at), r.size - 2);
  beyond = at - vec3(entry);
  return entry;
}

vec3 tabled(vec3 c) {
  vec3 f;
  if (frame.grade.shaper.size > 0) {
    ivec3 i = 3 * locate(frame.grade.shaper, c, f) + ivec3(0, 1, 2);
    c = mix(vec3(lut[i.r], lut[i.g], lut[i.b]), vec3(lut[i.r + 3], lut[i.g + 3], lut[i.b + 3]), f);
  }
  int size = frame.grade.cube.size;
  if (size == 0) return c;
  // Tetrahedral interpolation walks to the far corner along the longest axis first, and the shortest last.
  ivec3 strides = ivec3(1, size, size * size), offsets = locate(frame.grade.cube, c, f) * strides;
  int near = frame.grade.cube.first + offsets.r + offsets.g + offsets.b, far = near + strides.r + strides.g + strides.b;
  float most = greatest(f), least = min(f.r, min(f.g, f.b)), middle = f.r + f.g + f.b - most - least;
  int first = f.r == most ? strides.r : f.g == most ? strides.g : strides.b, last = f.b == least ? strides.b : f.g == least ? strides.g : strides.r;
  return (1.0 - most) * lutEntry(near) + (most - middle) * lutEntry(near + first) + (middle - least) * lutEntry(far - last) + least * lutEntry(far);
}

// graded takes exposed light.
vec3 graded(vec3 c) {
  c = max(TONED ? frame.grade.balance * c : c, 0.0);
  c = toneCurve((TONED ? shaped(c) : c) * frame.grade.greyScale);
  if (TONED) c = min(pow(max(mix(frame.grade.lift, frame.grade.gain, c), 1e-10), frame.grade.gamma), 1.0);
  return TABLED ? clamp(mix(c, tabled(c), frame.grade.lutStrength), 0.0, 1.0) : c;
}
