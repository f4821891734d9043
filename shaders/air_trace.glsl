// Finds the light in the air along one of the eye's rays. Every sample lies between the eye and what
// it sees and has a shadow ray of its own, so no light comes through a wall, however thin.
#define IN_AIR
#include "path.glsl"
#include "air.glsl"

const int SUN_RAYS = DENOISED ? 2 : 1, LIGHT_OFFERS = THRIFTY || !DENOISED ? 2 : 4;

// The rays that follow the sun's.
const int TO_SKY = SUN_RAYS, TO_LIGHT = SUN_RAYS + 1, HAZE_UP = SUN_RAYS + 2, HAZE_TO_SUN = SUN_RAYS + 3;

Spot spotIn(Ray ray, float t) {
  // The margin keeps rounding from carrying a point into the wall.
  vec3 at = ray.frac + ray.dir * max(t * 0.9999 - 0.01, 0.0);
  Spot s = unpackSpot(uvec2(0), 0u, fract(at), 0u);
  s.cell = ray.cell + ivec3(floor(at));
  return s;
}

// distanceTo returns where the fog has reached an opacity.
float distanceTo(Sightline l, float opacity, float wholeDepth) {
  float depth = min(depthOf(opacity), wholeDepth);
  vec2 low = vec2(l.first, 0), high = vec2(l.last, wholeDepth);
  for (int n = 0; n < 16 && high.y - low.y > 0.02 * min(wholeDepth, 1.0); n++) {
    // A geometric mean halves the range from a voxel to the horizon in as few steps as that of a room.
    float t = l.first + sqrt((low.x - l.first + 8.0) * (high.x - l.first + 8.0)) - 8.0;
    vec2 middle = vec2(t, fogDepth(l, t));
    if (middle.y < depth) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return mix(low.x, high.x, clamp((depth - low.y) / max(high.y - low.y, 1e-20), 0.0, 1.0));
}

float scatteredTo(Ray eye, vec3 toLight) { return forwardScatter(dot(eye.dir, toLight), frame.sky.air.forward); }

Shadow fromPick(Pick pick, Spot s) { return LAMPS && (pick.link & LINK_LAMP) != 0u ? fromLamp(pick, s) : fromFaces(pick, s); }

// fromLights picks a light for the whole ray, and then a point at an even angle as the light sees the ray
// (Kulla and Fajardo, 2012), which cancels the inverse square. Of a few such, one is kept.
Shadow fromLights(Ray ray, Sightline l, float far, float u, out float keptAt) {
  Spot stretch = spotIn(ray, l.first);
  stretch.normal = ray.dir * (far - l.first);
  Shadow kept = NO_LIGHT;
  float total = 0.0;
  keptAt = 0.0;
  for (int n = 0; n < LIGHT_OFFERS; n++) {
    Pick pick = pickLight(stretch, (float(n) + u) / float(LIGHT_OFFERS));
    // The same random numbers find the same point of the light twice.
    uint before = rng;
    Shadow s = fromPick(pick, stretch);
    float nearest = dot(s.dir, ray.dir) * s.reach, away = length(s.dir * s.reach - ray.dir * nearest) + 0.3;
    float from = atan(-nearest / away), sweep = atan((l.last - l.first - nearest) / away) - from;
    float along = away * tan(from + sweep * random()), t = clamp(l.first + nearest + along, l.first, l.last);
    uint after = rng;
    rng = before, s = fromPick(pick, spotIn(ray, t)), rng = after;
    s.light *= fogAt(l, t).rgb * (exp(-fogDepth(l, t)) * scatteredTo(ray, s.dir) * sweep * (away + along * along / away));
    float weight = strengthOf(s.light) * liftOf(pick);
    if (weight > 0.0) total += weight;
    if (random() * total < weight) kept = Shadow(s.light / weight, s.dir, s.reach), keptAt = t;
  }
  kept.light *= total / float(LIGHT_OFFERS);
  return kept;
}

// lightInAir takes a place along the curve that spreads its random numbers.
AirLight lightInAir(Ray ray, Sight sight, uint along) {
  float reach = sight.reach;
  if (SHINE && FOG && random() < sight.far) moveBy(ray, ray.dir * (reach + sight.gap)), ray.dir = sight.dir, reach = sight.beyond;
  Sightline l = sightline(ray, reach);
  AirLight sum = AirLight(vec3(0), vec3(0), vec2(0));
  float depth = FOG ? fogDepth(l, reach) : 0.0, opacity = opacityOf(depth), u = evenNumber(along);
  bool foggy = FOG && opacity > 1e-7;
  // One loop, so that the walk is compiled once.
  [[dont_unroll]] for (int n = !foggy ? HAZE_UP : SUN || HEADLAMP ? 0 : TO_SKY; n <= (RAINY && SUN ? HAZE_TO_SUN : HAZY ? HAZE_UP : TO_LIGHT); n++) {
    Shadow s = NO_LIGHT;
    float t = u * min(reach, HAZE_TESTED);
    if (FOG && n <= TO_LIGHT) t = distanceTo(l, opacity * (n == TO_LIGHT ? 0.95 : n == TO_SKY ? evenChoice(along) : (float(n) + u) / float(SUN_RAYS)), depth);
    if (FOG && LIGHTS && n == TO_LIGHT) {
      s = fromLights(ray, l, t, evenChoice(along), t);
      s.light /= opacity;
    }
    Spot spot = spotIn(ray, t);
    if (FOG && n <= TO_SKY) {
      vec4 fog = fogAt(l, t);
      vec3 albedo = fog.a > 0.0 ? fog.rgb / fog.a : vec3(0);
      if (SKY_LIT && n == TO_SKY) {
        // The ground is taken to give back as much as the sky sends, but without its colour.
        vec2 v = evenPair(along);
        vec3 dir = vec3(onDisc(v), sqrt(max(1.0 - v.x, 1e-4)));
        if (ROUND) dir = basisOf(upAtCell(spot.cell)) * dir;
        vec3 light = skyLightAt(spot.cell, dir);
        s = Shadow(albedo * mix(light, vec3(luminance(light)), 0.5), dir, FAR);
      }
      if (SUN && n < TO_SKY) s = fromSun(spot, randomPair()), s.light *= albedo * scatteredTo(ray, s.dir) / float(SUN_RAYS);
      if (HEADLAMP && n < TO_SKY) sum.fog += albedo * fromHeadlamp(spot).light * scatteredTo(ray, -ray.dir) / float(SUN_RAYS);
    }
    if (HAZY && n == HAZE_UP) s = Shadow(vec3(1), upAtCell(spot.cell), FAR);
    if (RAINY && n == HAZE_TO_SUN) s = Shadow(vec3(cloudShadowAt(spot.cell)), frame.sky.sunDir, FAR);
    vec3 light = inBox(spot.cell, ivec3(0), ivec3(WINDOW_LAST + 1)) ? arriving(spot, s, false, false) : s.light;
    if (n == TO_SKY) sum.sky = light;
    if (n < TO_SKY || n == TO_LIGHT) sum.fog += light;
    sum.open += vec2(n == HAZE_UP, n == HAZE_TO_SUN) * light.g;
  }
  return sum;
}
