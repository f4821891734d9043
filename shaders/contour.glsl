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

#include "density.glsl"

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
bool isBacked(Home home, vec3 slope) {
  vec3 inward = slope / max(greatest(abs(slope)), 1e-9);
  return isRock(home, home.cell + ivec3(round(inward))) && isRock(home, home.cell + ivec3(round(2.0 * inward)));
}

bool mayBeShaved(Walk w, uint kind, float reach) {
  return kind == SOLID && dataLevel(w.entry) == 0u && walked(w) < min(reach, CONTOUR_REACH) && isSmooth(materialAt(w));
}

// fractionAt returns where a walk's ray is at a distance, within the walk's voxel. It spares the registers of the ray itself.
vec3 fractionAt(Walk w, float distance) {
  vec3 mirrored = clamp(w.frac + w.dir * distance - (intBitsToFloat(w.cell + w.bias) - ROUNDER), 0.0, 1.0);
  return mix(mirrored, 1.0 - mirrored, bvec3(w.flip));
}

float exitOf(Walk w) {
  leave(w, w.cell);
  return walked(w);
}

// meetContour takes a walk that has found a voxel on through any that the contour shaves, and returns what it ends at.
uint meetContour(inout Walk w, uint kind, float reach, uint wantTable, out Fit fit) {
  vec3 slope = vec3(0);
  float depth = 0.0, fitted = -1.0; // the distance to the contour, once it is known
  bool going = mayBeShaved(w, kind, reach), entered = false;
  for (int shaved = 0; going && shaved < MAX_SHAVED;) {
    Home home = Home(w.cell ^ w.flip, w.entry);
    float t = entered ? exitOf(w) : walked(w);
    vec4 now = densityAt(home, fractionAt(w, t));
    float deeper = depthIn(now);
    if (entered && !isBacked(home, now.xyz + slope)) {
      fitted = walked(w), going = false;
    } else if (deeper >= 0.0 || entered && dot(now.xyz, slope) < 0.0) {
      // Slopes that face each other have the middle of something thin between them.
      float share = !entered ? 1.0 : deeper < 0.0 ? 0.5 : depth / (depth - deeper);
      fitted = mix(walked(w), t, share), slope = mix(slope, now.xyz, share), going = false;
    } else {
      slope = now.xyz, depth = deeper;
      if (entered) {
        leave(w, w.cell), shaved++;
        kind = advance(w, reach, wantTable, TO_SOLID);
        going = mayBeShaved(w, kind, reach);
      }
      entered = walked(w) == t;
    }
  }
  fit = fitted < 0.0 ? Fit(walked(w), vec3(0)) : Fit(fitted, slope);
  return kind;
}

// contourNormal is the wide fit's where that can be trusted. At a crease or on something thin it is the near one's.
vec3 contourNormal(Surface s, vec3 frac, vec3 dir, vec3 slope) {
  vec3 wide = -wideSlope(homeAt(s.cell), frac, s.level & 7u);
  float trust = smoothstep(0.03, 0.075, length(wide));
  wide /= max(length(wide), 1e-9);
  vec3 near = normalize(vec3(normalOf(s.face)) * (0.012 * (1.0 - trust) + 1e-4) - slope);
  if (trust < 0.5 && dot(near, dir) > 0.0) near = vec3(normalOf(s.face));
  if (slope != vec3(0)) trust *= frame.finish.softness * smoothstep(0.45, 0.85, dot(near, wide));
  return normalize(mix(near, wide, trust * 0.999));
}
