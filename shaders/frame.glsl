// What every pass knows about the frame. render/params.go has the same two layouts.
// Positions are voxels from the corner of the streamed window, 0 to 65,535.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 8, local_size_y = 8) in;

#include "features.glsl"
#include "pack.glsl"
#include "grade_params.glsl"
#include "sky_params.glsl"
#include "finish_params.glsl"
#include "studio_params.glsl"
#include "globe_params.glsl"
#include "wind_params.glsl"

// The eye in a far shell, in that shell's cells.
struct ShellParams {
  ivec3 cell;
  vec3 frac;
};

// What may differ between the dispatches of one submission.
layout(push_constant) uniform Push {
  ivec3 eyeCell;  uint firstRow;     // a slow device takes a pass a few rows at a time
  vec3  eyeFrac;  uint seed;         // counts up with each sample
  vec3  right;    int width;         // right and up are scaled to the picture's half width and height
  vec3  up;       int height;        // of the pass's own picture: the traced one, or the one shown
  vec3  forward;  uint samples;      // taken since the last change
  vec2  jitter;                      // traced pixels
  int   stride;                      // pixels between a filter's taps; other passes give it a meaning of their own
  int   sparse;                      // one pixel is lit in each square this wide
  int   firstColumn;
  float parallel;                    // 0 in perspective; else the distance at which right and up give the picture's size
  ivec2 traced;                      // pixels
  float memory;                      // the most samples that the pass's history may keep
  float bounceMemory;                // and those of bounce light
  float share;                       // of paths that are followed although the cache knows their end; or of a whole sample, in the picture
  uint  switches;                    // the features of a flexible kernel
} push;

// What holds for a whole submission.
layout(std430, binding = 0) readonly buffer Frame {
  vec3  pastOffset;  int pastWidth;  // this eye minus the last frame's
  vec3  pastRight;   int pastHeight; // dotted with a direction, these give the last picture's coordinates
  vec3  pastUp;      uint cacheEntries;
  vec3  pastForward; float lamp;
  ivec3 editMin;     uint bounces;
  ivec3 editMax;     uint lightRoot;
  ivec3 cursorCell;  int cursorForm;
  vec3  cursorColour; int cursorOp;
  ivec2 cursorHeights;               // the cursor's lowest and highest layers, from its centre
  int   cursorHalf;                  // it spans this many voxels each side of its centre
  int   cursorReach;                 // a sphere's greatest squared distance
  ivec3 cutMin;      float lampCos;  // of the headlamp's half angle
  ivec3 cutMax;      uint view;
  ivec3 gridShift;   int gridStep;   // voxels between lines; 0 for none
  ivec3 cursorAxis;  float workLight;
  ivec3 marksShift;  uint eyeMedium; // from this window to that of the marks; the clear material that the eye is in
  ivec3 origin;      float voxelMetres; // the window's corner in the world
  vec2  shift;                       // of the picture's middle from the lens's axis, in pictures
  float lightDetail; uint lampColour; // voxels from the eye, beyond which light makes do with coarser chunks; the headlamp's, as square roots
  ivec3 groundMin;   uint dim;       // the grid under a model; 1 dims all that is out of focus, and 2 shows ghosts
  ivec3 groundMax;   uint edges;     // whether every voxel is outlined
  vec3  gaze;        uint outdoors; // towards the target, as push.forward is unless the film is held upright; whether an X-ray is of land under a sky
  vec2  pastShift;   uint shellCount; uint hasSkyline; // the shells in use, with the near window; whether far land may hide the sun
  vec3  sunAcross;   uint afterSun; // level, and square to the sun's rays
  ShellParams shells[3];
  FinishParams finish;
  StudioParams studio;
  GradeParams grade;
  SkyParams sky;
  GlobeParams globe;
  WindParams wind;
  // frameParams ends here.
  vec4 skyTables[2 * SKY_COLUMNS * SKY_ROWS];
  uint skyWords[];
} frame;

// render.View numbers these.
const uint VIEW_LIT = 0u, VIEW_DRAFT = 1u, VIEW_ALBEDO = 2u, VIEW_NORMALS = 3u, VIEW_DEPTH = 4u, VIEW_MATERIAL = 5u, VIEW_LEVEL = 6u,
  VIEW_STEPS = 7u, VIEW_XRAY = 8u, VIEW_DIRECT = 9u, VIEW_INDIRECT = 10u, VIEW_CACHE = 11u, VIEW_VARIANCE = 12u, VIEW_HISTORY = 13u;
const uint VIEW_SKY = 14u, VIEW_AIR = 15u, VIEW_CLOUDS = 16u, VIEW_WEATHER = 17u;

const float PI = 3.14159265358979;

#include "up.glsl"

// Workgroups start from the bottom. The sky is at the top and is quick, so the GPU is not left waiting for a few slow rays.
uvec2 thisGroup() { return uvec2(gl_WorkGroupID.x, gl_NumWorkGroups.y - 1u - gl_WorkGroupID.y); }

// A kernel may define IN_GROUP to deal a workgroup's pixels out to its threads in another order.
#ifndef IN_GROUP
#define IN_GROUP gl_LocalInvocationID.xy
#endif

ivec2 thisPixel() { return ivec2(thisGroup() * 8u + IN_GROUP) + ivec2(push.firstColumn, push.firstRow); }
bool within(ivec2 pixel, ivec2 size) { return all(lessThan(uvec2(pixel), uvec2(size))); }
bool inPicture(ivec2 pixel) { return within(pixel, ivec2(push.width, push.height)); }
int indexOf(ivec2 pixel) { return pixel.y * push.width + pixel.x; }

// tracedIndex finds the traced pixel under one of the pass's own.
int tracedIndex(ivec2 pixel) {
  ivec2 at = ivec2((vec2(pixel) + 0.5) * vec2(push.traced) / vec2(push.width, push.height));
  return at.y * push.traced.x + at.x;
}

struct Ray {
  ivec3 cell;
  vec3 frac; // 0 to 1 within the cell
  vec3 dir;
};

// asideOf returns where a pixel is on the film, from the lens's axis.
vec3 asideOf(ivec2 pixel, vec2 jitter) {
  vec2 uv = (vec2(pixel) + 0.5 + jitter) * (2.0 / vec2(push.width, push.height)) + (2.0 * frame.shift - 1.0);
  return uv.x * push.right - uv.y * push.up;
}

// besideEye returns a ray that starts at an offset from the eye.
Ray besideEye(vec3 offset, vec3 dir) {
  vec3 from = push.eyeFrac + offset;
  return Ray(clamp(push.eyeCell + ivec3(floor(from)), 0, 0xffff), fract(from), dir);
}

// defocus is how far a ray from the aperture is from the pinhole's at a depth, for each voxel that it starts from the middle: positive
// beyond the plane of focus. In perspective it is measured on the film. Parallel rays all keep one cone, whose tip is in that plane.
float defocus(vec3 aside, float depth) {
  float lean = dot(aside, frame.grade.focusSlope.x * normalize(push.right) + frame.grade.focusSlope.y * normalize(push.up));
  return push.parallel == 0.0 ? (1.0 - lean) / frame.grade.focus - 1.0 / depth : (depth - lean * push.parallel) / frame.grade.focus - 1.0;
}

const float ENDLESS_DEPTH = 1e20;

// fromAperture meets the pinhole's ray at the focus. Its steps are the roots of 7 and 13, which random.glsl leaves alone.
Ray fromAperture(ivec2 pixel, vec3 aside) {
  uint start = pcg(uint(indexOf(pixel)) * 2891336453u + 1u);
  float radius = frame.grade.lensRadius * sqrt(unit(start + push.seed * 2773480762u)), angle = 2.0 * PI * unit(pcg(start) + push.seed * 2600822924u);
  vec3 offset = radius * (cos(angle) * normalize(push.right) + sin(angle) * normalize(push.up));
  if (push.parallel == 0.0) return besideEye(offset, normalize(push.forward + aside - offset * defocus(aside, ENDLESS_DEPTH)));
  return besideEye(aside * push.parallel - offset * defocus(aside, 0.0), normalize(push.forward - offset / frame.grade.focus));
}

// allRound is a panorama's direction. Its film is measured in radians, and is level.
vec3 allRound(vec3 aside) {
  vec3 right = normalize(push.right), up = normalize(push.up);
  float longitude = dot(aside, right), latitude = dot(aside, up);
  return normalize((cos(longitude) * push.forward + sin(longitude) * right) * cos(latitude) + sin(latitude) * up);
}

Ray rayThrough(ivec2 pixel, vec2 jitter) {
  vec3 aside = asideOf(pixel, jitter);
  if (ALL_ROUND) return Ray(push.eyeCell, push.eyeFrac, allRound(aside));
  if (THIN_LENS) return fromAperture(pixel, aside);
  if (push.parallel == 0.0) return Ray(push.eyeCell, push.eyeFrac, normalize(push.forward + aside));
  return besideEye(aside * push.parallel, push.forward);
}

void moveBy(inout Ray ray, vec3 offset) {
  ray.cell = clamp(ray.cell + ivec3(floor(ray.frac + offset)), 0, 0xffff);
  ray.frac = fract(ray.frac + offset);
}

// fromEye returns a point of a ray, relative to the eye.
vec3 fromEye(Ray ray, float distance) { return vec3(ray.cell - push.eyeCell) + (ray.frac - push.eyeFrac) + ray.dir * distance; }

// rayStart returns where one of the eye's rays starts. A parallel one may lie outside the near window, and its cell has then been held inside.
vec3 rayStart(ivec2 pixel, Ray ray) { return push.parallel == 0.0 ? fromEye(ray, 0.0) : asideOf(pixel, push.jitter) * push.parallel; }

// inPast returns where a point was in the last picture, from 0 to 1. It is far outside if the point was behind the eye.
vec2 inPast(vec3 fromEye) {
  vec3 offset = fromEye + frame.pastOffset;
  if (ALL_ROUND) {
    vec3 seen = offset * mat3(normalize(frame.pastRight), frame.pastForward, normalize(frame.pastUp));
    vec2 angles = vec2(atan(seen.x, seen.y), -atan(seen.z, length(seen.xy)));
    return 0.5 - frame.pastShift + 0.5 * angles * vec2(length(frame.pastRight), length(frame.pastUp));
  }
  float depth = push.parallel == 0.0 ? dot(offset, frame.pastForward) : 1.0;
  if (depth <= 0.0) return vec2(-9.0);
  return clamp(0.5 - frame.pastShift + 0.5 * vec2(dot(offset, frame.pastRight), -dot(offset, frame.pastUp)) / depth, -9.0, 9.0);
}

// voxelsPerPixel is the width of a pixel at a distance.
float voxelsPerPixel(float distance) { return (push.parallel == 0.0 ? distance : push.parallel) * 2.0 * length(push.up) / float(push.height); }

bool inBox(ivec3 cell, ivec3 lo, ivec3 hi) { return all(greaterThanEqual(cell, lo)) && all(lessThan(cell, hi)); }

// flatShading tells the six faces apart without any light.
float flatShading(vec3 normal, vec3 dir) { return 0.55 + 0.27 * dot(atEye(normal), vec3(0.36, -0.55, 0.95)) - 0.25 * dot(normal, dir); }

// rainbow is a linear colour for a debug view. It repeats with a period of 1.
vec3 rainbow(float t) { return pow(0.55 + 0.42 * cos(2.0 * PI * (t + vec3(0.0, 0.33, 0.67))), vec3(2.2)); }

// heat runs from dark blue at 0 to bright red at 1.
vec3 heat(float t) { return rainbow(0.33 + 0.67 * clamp(t, 0.0, 1.0)) * clamp(0.12 + 2.0 * t, 0.12, 1.0); }

float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// strengthOf counts the channels alike. By luminance, blue light would be sampled too seldom and its noise overlooked.
float strengthOf(vec3 c) { return dot(c, vec3(1.0 / 3.0)); }

float greatest(vec3 c) { return max(c.r, max(c.g, c.b)); }
