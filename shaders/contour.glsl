// The contour: a smooth surface a little inside the voxels. It is a level of the density of the rock,
// which is worked out from the occupancy where a ray needs it. So it has no data to store or to refresh,
// and no seam between chunks. It only ever takes rock away. world/contour.go is its twin.

// The density of the contour. On a slope that is about 0.7 voxels deep, under the notches between the steps.
const float CONTOUR_DENSITY = 0.72;

// Near the middle of anything thin the density has little slope, against that of a deep wall. Where it has
// less than this share the rock stays, so that a spike keeps its core.
const float THIN_SLOPE = 0.88, THIN_SCALE = 0.4;

// Voxels. Beyond this a voxel is about two pixels, and only its normal is smooth.
const float CONTOUR_REACH = 500.0;

// Voxels that one ray may shave before it is stopped, so close to the surface that nobody can tell.
const int MAX_SHAVED = 20;

bool isSmooth(uint id) { return (materials[id].traits & TRAIT_SMOOTH) != 0u; }

// wordAbroad returns the half of a 4x4x4 cell that holds q, which is in cells of a level.
// What has not arrived is buried rock, and a chunk of another level is judged by one voxel.
uint wordAbroad(ivec3 q, uint level) {
  ivec3 p = clamp(q << level, 0, WINDOW_LAST);
  uint entry = entryAt(p), its = dataLevel(entry);
  if (its == LEVEL_NOTHING) return entry >= UNKNOWN_BLOCK ? ~0u : 0u;
  q = p >> its;
  uint brick = poolWord(blockOf(entry) + slotOf(q >> 3));
  if (brick < BRICK_MIXED) return brick >= BRICK_UNIFORM ? ~0u : 0u;
  uint bits = poolWord(blockOf(entry) + brickOffset(brick) + wordOf(q));
  return its == level ? bits : -(bits >> bitOf(q) & 1u);
}

// A place is a word's slot, its place in its brick, and whether it is outside the home chunk.
// Each axis has bits of its own, so a window of words needs only one place for each row of each axis.
const uint PLACE_WORD_SHIFT = 9u, ABROAD = 1u << 13;

uint placeAlong(const int axis, int q, int home) {
  uint word = uint(axis == 2 ? (q & 4) << 1 | q >> 1 & 1 : (q >> 2 & 1) << axis + 1);
  return uint(q >> 3 & 7) << 3 * axis | word << PLACE_WORD_SHIFT | ((q ^ home) >> 6 != 0 ? ABROAD : 0u);
}

uint wordAt(uint place, uint block, ivec3 q, uint level) {
  if (place >= ABROAD) return wordAbroad(q, level);
  uint brick = poolWord(block + (place & 511u));
  return brick >= BRICK_MIXED ? poolWord(block + brickOffset(brick) + (place >> PLACE_WORD_SHIFT)) : -(brick >> 30);
}

// spline returns the quadratic B-spline at a distance, and its slope.
vec2 spline(float x) {
  float outer = max(1.5 - abs(x), 0.0);
  return abs(x) < 0.5 ? vec2(0.75 - x * x, -2.0 * x) : vec2(0.5 * outer * outer, -sign(x) * outer);
}

float countOf(uint bits) { return uintBitsToFloat(uint(bitCount(bits)) | uint(ROUNDER_BITS)) - ROUNDER; }

// densityAt returns the slope of the density, and the density: a spline through the counts of 2x2x2 groups.
vec4 densityAt(ivec3 cell, vec3 frac, uint home) {
  ivec3 first = (cell >> 1) - 1, corner = ivec3(first.xy & ~1, first.z) << 1;
  vec3 at = (vec3(cell - corner) + frac) * 0.5 - 0.5;
  vec4 sum = vec4(0);
  // Unrolled, these loops need so many registers that they take twice as long.
  [[dont_unroll]] for (int n = 0; n < 4; n++) {
    int i = n << 1 & 2, j = n & 2;
    vec2 left = spline(at.x - float(i)), right = spline(at.x - float(i + 1)), front = spline(at.y - float(j)), back = spline(at.y - float(j + 1));
    uint alongXY = placeAlong(0, corner.x + 2 * i, cell.x) | placeAlong(1, corner.y + 2 * j, cell.y);
    [[dont_unroll]] for (int k = 0; k < 3; k++) {
      uint bits = wordAt(alongXY | placeAlong(2, corner.z + 2 * k, cell.z), blockOf(home), corner + ivec3(i, j, k) * 2, 0u);
      vec2 near = left * countOf(bits & 0x00330033u) + right * countOf(bits & 0x00cc00ccu);
      vec2 far = left * countOf(bits & 0x33003300u) + right * countOf(bits & 0xcc00cc00u);
      sum += (near.yxx * front.xyx + far.yxx * back.xyx).xyzz * spline(at.z - float(k)).xxyx;
    }
  }
  return sum * vec4(vec3(1.0 / 16.0), 1.0 / 8.0);
}

// depthIn is positive inside the contour.
float depthIn(vec4 density) {
  float deepWall = min(0.25, 0.5 * sqrt(max(density.w, 1e-6)));
  return max(density.w - CONTOUR_DENSITY, (THIN_SLOPE - length(density.xyz) / deepWall) * THIN_SCALE);
}

// A Fit is where a ray met the contour.
struct Fit {
  float distance;
  vec3 slope; // of the density; 0 if it was not worked out
};

// isBacked reports whether a voxel has two more behind it. One that has not is never shaved, so no thin wall opens.
bool isBacked(ivec3 cell, vec3 slope) {
  vec3 inward = slope / max(greatest(abs(slope)), 1e-9);
  ivec3 near = cell + ivec3(round(inward)), far = cell + ivec3(round(2.0 * inward));
  return (wordAbroad(near, 0u) >> bitOf(near) & wordAbroad(far, 0u) >> bitOf(far) & 1u) != 0u;
}

bool mayBeShaved(Walk w, uint kind, float reach) {
  return kind == SOLID && dataLevel(w.entry) == 0u && walked(w) < min(reach, CONTOUR_REACH) && isSmooth(materialAt(w));
}

// meetContour takes a walk that has found a voxel on through any that the contour shaves, and returns what it ends at.
uint meetContour(inout Walk w, Ray ray, uint kind, float reach, uint wantTable, out Fit fit) {
  fit = Fit(walked(w), vec3(0));
  vec4 before = vec4(0);
  bool going = mayBeShaved(w, kind, reach), entered = false;
  for (int shaved = 0; going && shaved < MAX_SHAVED;) {
    Walk next = w;
    if (entered) leave(next, next.cell);
    ivec3 cell = w.cell ^ w.flip;
    float t = walked(next);
    vec4 now = densityAt(cell, clamp(vec3(ray.cell - cell) + ray.frac + ray.dir * t, 0.0, 1.0), w.entry);
    float depth = depthIn(now);
    if (entered && !isBacked(cell, now.xyz + before.xyz)) {
      fit.slope = before.xyz, going = false;
    } else if (depth >= 0.0 || entered && dot(now.xyz, before.xyz) < 0.0) {
      // Slopes that face each other have the middle of something thin between them.
      float share = !entered ? 1.0 : depth < 0.0 ? 0.5 : depthIn(before) / (depthIn(before) - depth);
      fit = Fit(mix(walked(w), t, share), mix(before.xyz, now.xyz, share));
      going = false;
    } else if (entered) {
      w = next, shaved++;
      kind = advance(w, reach, wantTable, TO_SOLID);
      entered = walked(w) == t, going = mayBeShaved(w, kind, reach);
      fit = Fit(walked(w), vec3(0));
    } else {
      entered = true;
    }
    before = now;
  }
  return kind;
}

// wideSlope is that of a spline through the counts of 4x4x4 cells, in which no steps show.
vec3 wideSlope(ivec3 cell, vec3 frac, uint level) {
  uint block = blockOf(entryAt(cell));
  ivec3 home = cell >> level, corner = (home >> 2) - 1 << 2;
  vec3 at = (vec3(cell - (corner << level)) + frac) / float(4u << level) - 0.5, sum = vec3(0);
  [[dont_unroll]] for (int k = 0; k < 6; k++) {
    vec3 layer = vec3(0);
    uint alongZ = placeAlong(2, corner.z + 2 * k, home.z);
    [[dont_unroll]] for (int j = 0; j < 3; j++) {
      vec2 row = vec2(0);
      uint alongYZ = placeAlong(1, corner.y + 4 * j, home.y) | alongZ;
      [[dont_unroll]] for (int i = 0; i < 3; i++) {
        row += spline(at.x - float(i)) * countOf(wordAt(placeAlong(0, corner.x + 4 * i, home.x) | alongYZ, block, corner + ivec3(4 * i, 4 * j, 2 * k), level));
      }
      layer += row.yxx * spline(at.y - float(j)).xyx;
    }
    sum += layer * spline(at.z - float(k >> 1)).xxy;
  }
  return sum / 256.0;
}

// contourNormal is the wide fit's where that can be trusted. At a crease or on something thin it is the near one's.
vec3 contourNormal(Surface s, Ray ray, vec3 slope) {
  vec3 wide = -wideSlope(s.cell, clamp(vec3(ray.cell - s.cell) + ray.frac + ray.dir * s.distance, 0.0, 1.0), s.level & 7u);
  float trust = smoothstep(0.03, 0.075, length(wide));
  wide /= max(length(wide), 1e-9);
  vec3 near = normalize(vec3(normalOf(s.face)) * (0.012 * (1.0 - trust) + 1e-4) - slope);
  if (trust < 0.5 && dot(near, ray.dir) > 0.0) near = vec3(normalOf(s.face));
  if (slope != vec3(0)) trust *= frame.finish.softness * smoothstep(0.45, 0.85, dot(near, wide));
  return normalize(mix(near, wide, trust * 0.999));
}
