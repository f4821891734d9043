// What every pass knows about the frame. render/params.go has the same two layouts.
// Positions are voxels from the corner of the streamed window, 0 to 65,535.

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Push {
  ivec3 eyeCell;  uint firstRow;     // a slow device takes a pass a few rows at a time
  vec3  eyeFrac;  uint seed;         // never the same for two samples
  vec3  right;    int width;         // right and up are scaled to the picture's half width and height
  vec3  up;       int height;
  vec3  forward;  uint samples;      // how many the plain mean already has
  vec2  jitter;                      // pixels
  int   stride;                      // pixels between a filter's taps
  int   sparse;                      // one pixel is lit in each square this wide
  int   firstColumn;
  float parallel;                    // 0 in perspective; else the distance at which right and up give the picture's size
} push;

layout(std430, binding = 0) readonly buffer Frame {
  vec3  pastOffset;  int pastWidth;  // this eye minus the last frame's
  vec3  pastRight;   int pastHeight; // dotted with a direction, these give the last picture's coordinates
  vec3  pastUp;      float maxHistory;
  vec3  pastForward; float plain;    // 0 shows the denoised picture, 1 the plain mean
  ivec3 editMin;     uint bounces;
  ivec3 editMax;     uint lightSlots;
  vec3  sunDir;      float lamp;
  vec3  sunLight;    float lampCos;  // irradiance; cosine of the beam's half angle
  vec3  zenith;      float ev;
  vec3  horizon;     float adaptation; // share of the way to the metered exposure to go this frame
  ivec3 cursorCell;  int cursorForm;
  vec3  cursorColour; int cursorOp;
  ivec3 selectionMin; int cursorHalf; // the cursor spans this many voxels each side of its centre
  ivec3 selectionMax; int cursorReach; // a sphere's greatest squared distance
  ivec3 cutMin;      uint metered;
  ivec3 cutMax;      uint view;
  ivec3 gridShift;   int gridStep;   // voxels between lines; 0 for none
  ivec3 cursorAxis;  float workLight;
  ivec3 marksShift;                  // from this window to that of the marks
} frame;

const float PI = 3.14159265358979;

ivec2 thisPixel() { return ivec2(gl_GlobalInvocationID.xy) + ivec2(push.firstColumn, push.firstRow); }
bool inPicture(ivec2 pixel) { return uint(pixel.x) < uint(push.width) && uint(pixel.y) < uint(push.height); }
int indexOf(ivec2 pixel) { return pixel.y * push.width + pixel.x; }

struct Ray {
  ivec3 cell;
  vec3 frac; // 0 to 1 within the cell
  vec3 dir;
};

Ray rayThrough(ivec2 pixel, vec2 jitter) {
  vec2 uv = (vec2(pixel) + 0.5 + jitter) * (2.0 / vec2(push.width, push.height)) - 1.0;
  vec3 aside = uv.x * push.right - uv.y * push.up;
  if (push.parallel == 0.0) return Ray(push.eyeCell, push.eyeFrac, normalize(push.forward + aside));
  vec3 from = push.eyeFrac + aside * push.parallel;
  return Ray(clamp(push.eyeCell + ivec3(floor(from)), 0, 0xffff), fract(from), push.forward);
}

// fromEye returns a point of a ray, relative to the eye.
vec3 fromEye(Ray ray, float distance) { return vec3(ray.cell - push.eyeCell) + (ray.frac - push.eyeFrac) + ray.dir * distance; }

// voxelsPerPixel is the width of a pixel at a distance.
float voxelsPerPixel(float distance) { return (push.parallel == 0.0 ? distance : push.parallel) * 2.0 * length(push.up) / float(push.height); }

bool inBox(ivec3 cell, ivec3 lo, ivec3 hi) { return all(greaterThanEqual(cell, lo)) && all(lessThan(cell, hi)); }

// flatShading tells the six faces apart without any light.
float flatShading(vec3 normal, vec3 dir) { return 0.55 + 0.27 * dot(normal, vec3(0.36, -0.55, 0.95)) - 0.25 * dot(normal, dir); }

// litPixel is the one pixel of a sparse square that gets this frame's light sample.
ivec2 litPixel(ivec2 square) {
  int turn = int((push.seed + uint(square.x * 3 + square.y * 5)) % uint(push.sparse * push.sparse));
  return min(square * push.sparse + ivec2(turn % push.sparse, turn / push.sparse), ivec2(push.width, push.height) - 1);
}

float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

const float MAX_HALF = 65000.0;
uvec2 packHalves(vec4 v) { v = min(v, MAX_HALF); return uvec2(packHalf2x16(v.xy), packHalf2x16(v.zw)); }
vec4 unpackHalves(uvec2 p) { return vec4(unpackHalf2x16(p.x), unpackHalf2x16(p.y)); }

// pcg is the output function of O'Neill's generator, used as a hash.
uint pcg(uint state) {
  uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 277803737u;
  return (word >> 22) ^ word;
}
