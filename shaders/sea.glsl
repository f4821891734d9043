// The water of a round world. Where the grid is tilted, its surface is a staircase of voxels. Light meets it as the level that it stands for.

// Voxels of its level of detail, within which a face is a part of the sea's surface.
const float SEA_STEPS = 2.0;

// The least cosine to the local up of a face that is a part of any other water's surface. Some face has 0.577 everywhere.
const float LEVEL_FACE = 0.55;

// A Level is where a ray meets such a surface.
struct Level {
  vec3 normal; // towards the ray, or 0 if the face is no part of one
  Ray at;      // on the smooth surface
};

// levelOf takes a ray that has come to a face, and the medium that it is in.
Level levelOf(Ray ray, uint medium, Surface s) {
  if (!ROUND || min(s.material, medium) != 0u || !isWater(max(s.material, medium))) return Level(vec3(0), ray);
  vec3 p = offsetOf(ray.cell, ray.frac), up = upAt(p), normal = medium == 0u ? up : -up;
  float height = heightAt(p), rise = dot(ray.dir, up), size = float(1u << s.level);
  bool sea = abs(height) < SEA_STEPS * size;
  // On the horizon, a ray that passes over the sphere may still meet a step. It is mirrored all but wholly, and so goes on.
  if (dot(normal, ray.dir) >= (sea && medium == 0u ? 0.1 : 0.0) || !sea && dot(normal, vec3(normalOf(s.face))) < LEVEL_FACE) return Level(vec3(0), ray);
  // It slides along itself to the sphere, or for a few voxels if it grazes.
  float slide = abs(rise) < 1e-3 ? 0.0 : clamp(-height / rise, -8.0 * size, 8.0 * size);
  if (sea) moveBy(ray, ray.dir * slide - up * (height + rise * slide));
  return Level(normal, ray);
}

bool isLevel(Level l) { return ROUND && WATER && l.normal != vec3(0); }

// clearOfSteps starts a ray that has been turned at a level beyond its staircase, which it would else meet again. At a shore there may be no room.
void clearOfSteps(inout Ray ray, uint medium, Level l, uint detail) {
  vec3 up = upAtCell(l.at.cell), outward = medium == 0u ? up : -up;
  float clearance = float(1u << detail) * (0.5 * dot(abs(up), vec3(1)) + 0.03), steep = dot(ray.dir, outward);
  vec3 offset = (medium != 0u && steep > 0.6 ? ray.dir / steep : outward) * clearance;
  bool clear = false;
  for (int n = 0; n < 2 && !clear; n++) {
    moveBy(l.at, offset);
    uint there = voxelAt(l.at.cell);
    clear = IS_SAME_MEDIUM(there, medium);
    if (clear) ray.cell = l.at.cell, ray.frac = l.at.frac;
  }
}

// uprightRay returns a ray with its axes in the order of uprightAxes, for what takes Z for up and adds frame.origin.
Ray uprightRay(Ray ray, ivec3 axes) { return Ray(inOrder(ray.cell + frame.origin, axes) - frame.origin, inOrder(ray.frac, axes), inOrder(ray.dir, axes)); }

// tiltedBy returns the facet of a level, given that of the same water with Z up.
vec3 tiltedBy(vec3 facet, Level l, ivec3 axes) {
  vec3 tilt = outOfOrder(vec3(facet.xy, 0), axes);
  return normalize(l.normal * facet.z + tilt - l.normal * dot(tilt, l.normal));
}

// The share of light that is given up for lost in deep water, and the most depths of the water's colour that a ray goes.
const float LOST_IN_WATER = 0.004, MOST_WATER_DEPTHS = 40.0;

// reachIn shortens the reach of a ray in a sea, which may be kilometres deep, to where its light has run out.
float reachIn(uint medium, float reach) {
  if (!ROUND || !isWater(medium)) return reach;
  return min(reach, frame.finish.waterDepth * min(log(LOST_IN_WATER) / log(clamp(greatest(materials[medium].colour), 1e-3, 0.99)), MOST_WATER_DEPTHS));
}
