// Lights what a ray meets beyond the near window. A cell there is about a pixel wide, so it is shaded by the lie of the
// land about it and not by its faces. It has one shadow ray and one bounce, and their little noise is left to anti-aliasing.
#include "frame.glsl"
#include "random.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"
#include "shells.glsl"
#include "sky.glsl"
#include "far_sky.glsl"

const float ENDLESS = 1e30;

// Cells up and down within which groundAt looks, and the halvings that it takes.
const float GROUND_RANGE = 6.0;
const int GROUND_HALVINGS = 5;

// groundAt returns how far above a point the ground is, in cells of a width.
float groundAt(vec3 point, vec3 up, float cell) {
  float height = 0.0, step = 0.5 * GROUND_RANGE;
  for (int n = 0; n < GROUND_HALVINGS; n++, step *= 0.5) height += isFilledAt(point + up * (height * cell), height < 0.0) ? step : -step;
  return height;
}

// lieOfLand fits a normal to the ground at four places round a point, which differ in each sample. A rise
// of about one cell may be no more than a step of the grid, and would draw rings on a smooth globe.
vec3 lieOfLand(vec3 point, vec3 up, float cell, vec2 u) {
  float radius = mix(1.5, 3.5, u.x);
  mat3 level = basisOf(up);
  vec3 along = level * vec3(cos(0.5 * PI * u.y), sin(0.5 * PI * u.y), 0), across = cross(up, along);
  vec2 rise = vec2(0);
  for (int n = 0; n < 4; n++) {
    vec2 side = vec2(n & 1, ~n & 1) * float((n & 2) - 1);
    rise += side * groundAt(point + (side.x * along + side.y * across) * (radius * cell), up, cell);
  }
  rise *= mix(ROUND ? 0.0 : 0.5, 1.0, smoothstep(1.0, 2.2, length(rise)));
  return normalize(up - (rise.x * along + rise.y * across) / (2.0 * radius));
}

// The roughness of the open sea, which is the slope of its waves, and the share of its material's colour that it sends back up.
const float SEA_ALPHA = 0.2, SEA_GLOW = 0.22;

// The level of detail from which water mirrors only the sky, and the share of nearer land in it that haze has taken.
const float OPEN_SEA = 9.0, MIRRORED_HAZE = 0.25;

float seaFresnel(float cosine) { return 0.02 + 0.98 * pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0); }

// glitter is the radiance that a unit of the sun's irradiance gives on the sea.
float glitter(vec3 up, vec3 toEye, vec3 toSun) {
  vec3 middle = normalize(toEye + toSun);
  float a2 = SEA_ALPHA * SEA_ALPHA, tilt = dot(up, middle), lit = max(dot(up, toSun), 0.0), seen = max(dot(up, toEye), 0.0);
  float spread = tilt * tilt * (a2 - 1.0) + 1.0;
  return a2 / (PI * spread * spread) * seaFresnel(dot(middle, toEye)) * 0.5 * lit / (mix(2.0 * lit * seen, lit + seen, SEA_ALPHA) + 1e-4);
}

// trueDistance takes a hit on a globe down to where the ground really is. A coarse cell stands up to its own width too high, which from orbit is most of the air.
float trueDistance(Surface s, vec3 from, vec3 dir) {
  if (!ROUND) return s.distance;
  vec3 up = upAt(from + dir * s.distance);
  float cell = float(1u << s.level), sea = seaAlong(from, dir);
  float sunk = s.distance + cell * dot(abs(up), vec3(1)) / max(-dot(dir, up), 0.05);
  return sea > 0.0 ? clamp(sea, s.distance, sunk) : s.distance;
}

// isAboveLimb reports whether a ray that has met such a cell passes over the globe. The cell would else hide the air at the limb.
bool isAboveLimb(Surface s, vec3 from, vec3 dir) {
  return ROUND && frame.globe.thickness > 0.0 && float(1u << s.level) > 0.2 * frame.globe.air && seaAlong(from, dir) == 0.0 &&
    heightAt(from + dir * s.distance) < 2.0 * float(1u << s.level);
}

// Cells. Light rays start this far over a surface, clear of its steps, and a bounce looks this far.
const float FAR_LIFT = 1.8, FAR_BOUNCE = 48.0;

bool isSea(uint material) { return (materials[material].traits & TRAIT_WATER) != 0u; }

// farNormal takes a hit in the present shell.
vec3 farNormal(Surface s, vec3 point) { return isSea(s.material) ? upAt(point) : lieOfLand(point, upAt(point), float(1u << s.level), randomPair()); }

// A FarLight is the light at a hit, which its neighbours may share whatever they are made of.
struct FarLight {
  vec3 white;     // the radiance of a white surface
  vec3 onSea;     // what water mirrors there,
  float mirrored; // and the share of light that is
};

vec3 radianceOf(uint material, FarLight l) {
  vec3 lit = materials[material].colour * l.white;
  return isSea(material) ? SEA_GLOW * (1.0 - l.mirrored) * lit + l.onSea : lit + emitted(material);
}

// lightFar takes a hit in the present shell, and whether any water will have its light.
FarLight lightFar(Surface s, vec3 from, vec3 dir, bool withSea, uint along) {
  float cell = float(1u << s.level);
  vec3 point = from + dir * s.distance, up = upAt(point), normal = farNormal(s, point);
  vec3 start = point + normalize(normal + up) * (FAR_LIFT * cell), bounce = aboutNormal(normal, evenPair(along));
  vec3 sun = SUN ? sunAt(from + dir * trueDistance(s, from, dir)) : vec3(0), sky = skyAt(point, normalize(bounce + up * max(0.05 - dot(bounce, up), 0.0)));
  vec3 onLevel = sun * (max(dot(up, frame.sky.sunDir), 0.0) / PI);
  FarLight l = FarLight(sky, vec3(0), 0.0);
  float facing = dot(normal, frame.sky.sunDir);
  // Waves turn towards a low eye, so it sees the sky from higher up, and less of it than a mirror would show. Where it joins the near water, it is as calm as that.
  vec3 facet = normalize(up - SEA_ALPHA * smoothstep(float(SHELL_LEVELS), OPEN_SEA, float(s.level)) * dir), mirrored = reflect(dir, facet);
  vec3 inSea = withSea ? skyAt(point, mirrored) : vec3(0);
  uint home = shell;
  bool asked = asking, sea = isSea(s.material);
  // One loop, so that the walk is compiled once for both rays. Water's first is its reflection.
  [[dont_unroll]] for (int n = sea && float(s.level) >= OPEN_SEA ? 1 : 0; n < (facing > 0.0 && sun != vec3(0) ? 2 : 1); n++) {
    shell = home, asking = asked && n == 1;
    Surface met = walkFar(start, n == 1 ? frame.sky.sunDir : sea ? mirrored : bounce, 0.0, n == 0 && !sea ? FAR_BOUNCE * cell : ENDLESS, WANTED_BY_LIGHT);
    // What it meets is taken to be half in the open. A start inside rock is a cave that has yet to arrive.
    vec3 land = met.kind == SOLID && met.distance > 0.0 ? 0.5 * materials[met.material].colour * (sky + onLevel) : vec3(0);
    if (met.kind == SOLID && n == 0 && sea) inSea = mix(land, inSea, MIRRORED_HAZE);
    if (met.kind == SOLID && n == 0 && !sea) l.white = frame.bounces > 0u ? land : vec3(0);
    if (met.kind == SOLID && n == 1) sun = vec3(0);
  }
  l.white += sun * (max(facing, 0.0) / PI);
  if (withSea) {
    l.mirrored = seaFresnel(-dot(dir, facet));
    l.onSea = l.mirrored * inSea + sun * glitter(up, -dir, frame.sky.sunDir);
  }
  return l;
}
