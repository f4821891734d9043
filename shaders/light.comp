#version 460
#extension GL_EXT_control_flow_attributes : require
// The path tracer. For each pixel's surface it gives one sample of the light that
// a white Lambertian surface there would reflect: the colour is multiplied in later.
#include "frame.glsl"
#include "walk.glsl"
#include "sky.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"
#define LIGHTS_BINDING 8
#include "emitters.glsl"

// A light that is off is compiled out.
layout(constant_id = 2) const bool EMITTERS = true;
layout(constant_id = 3) const bool SUN = true;
layout(constant_id = 4) const bool LAMP = true;
// Glowing points weighed for the first surface's one shadow ray. Later surfaces weigh a quarter as many.
layout(constant_id = 5) const uint CANDIDATES = 8u;

layout(std430, binding = 9) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 10) writeonly buffer Samples { uvec2 samples[]; };

// Voxels. Within this distance the headlamp stops getting brighter, so that a
// wall at arm's length does not burn out while the far one stays dark.
const float LAMP_SOFTNESS = 60.0;

// Voxels. A shadow ray stops this far short of its light, well above float32's error at 1,000.
const float SHADOW_MARGIN = 0.004;

// From this bounce on, a path that carries little light may be ended, and the survivors made up for it.
const uint ROULETTE_FROM = 2u;

uint rng;
uint rays = 0u; // that this path has walked
uint randomWord() { return pcg(rng = rng * 747796405u + 2891336453u); }
float random() { return float(randomWord() >> 8) * exp2(-24.0); }

// A Shadow is light that arrives if nothing is in its way.
struct Shadow {
  vec3 light;
  vec3 dir;
  float reach;
};

// powerWeight is the share of a path that goes to the strategy with density a, and not b.
float powerWeight(float a, float b) {
  float ratio = b / a;
  return 1.0 / (1.0 + ratio * ratio);
}

uint candidatesAt(uint bounce) { return bounce == 0u ? CANDIDATES : max(CANDIDATES / 4u, 1u); }

// fromEmitters picks one of several glowing points, in proportion to the light each would give.
Shadow fromEmitters(Ray from, vec3 normal, uint candidates) {
  Shadow chosen = Shadow(vec3(0), normal, 0.0);
  float total = 0.0;
  for (uint i = 0u; i < candidates; i++) {
    Emitter e = chooseEmitter(uvec4(randomWord(), randomWord(), randomWord(), randomWord()), from);
    float squared = dot(e.offset, e.offset), distance = sqrt(squared);
    vec3 dir = e.offset / distance;
    float here = dot(normal, dir), there = -dot(e.normal, dir);
    if (!(here > 1e-6 && there > 1e-6)) continue;
    float density = float(candidates) * e.density * squared / there, scattered = here / PI;
    vec3 light = e.radiance * (scattered / density * powerWeight(density, scattered));
    float weight = luminance(light);
    total += weight;
    if (random() * total < weight) chosen = Shadow(light / weight, dir, distance * (1.0 - 1e-6) - SHADOW_MARGIN);
  }
  chosen.light *= total;
  return chosen;
}

vec2 randomOnDisc() {
  float angle = 2.0 * PI * random();
  return sqrt(random()) * vec2(cos(angle), sin(angle));
}

Shadow fromSun(vec3 normal) {
  vec3 across = normalize(cross(frame.sunDir, abs(frame.sunDir.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0)));
  vec2 disc = randomOnDisc() * SUN_RADIUS;
  vec3 dir = normalize(frame.sunDir + across * disc.x + cross(frame.sunDir, across) * disc.y);
  return Shadow(frame.sunLight * max(dot(normal, dir), 0.0) / PI, dir, FAR);
}

Shadow fromLamp(Ray from, vec3 normal) {
  vec3 offset = vec3(push.eyeCell - from.cell) + push.eyeFrac - from.frac;
  float squared = max(dot(offset, offset), 1e-12), soft = LAMP_SOFTNESS * LAMP_SOFTNESS;
  vec3 dir = offset * inversesqrt(squared);
  float beam = smoothstep(frame.lampCos, mix(frame.lampCos, 1.0, 0.75), -dot(dir, push.forward));
  float light = frame.lamp * beam * soft / (squared + soft) * max(dot(normal, dir), 0.0) / PI;
  return Shadow(vec3(1.0, 0.95, 0.88) * light, dir, sqrt(squared));
}

vec3 directLight(Ray from, vec3 normal, uint bounce) {
  vec3 sum = vec3(0);
  // One loop, so that the walk is compiled once for all three.
  [[dont_unroll]] for (int source = EMITTERS ? 0 : SUN ? 1 : 2; source <= (LAMP ? 2 : SUN ? 1 : 0); source++) {
    Shadow s = Shadow(vec3(0), normal, 0.0);
    if (EMITTERS && source == 0) s = fromEmitters(from, normal, candidatesAt(bounce));
    if (SUN && source == 1) s = fromSun(normal);
    if (LAMP && source == 2) s = fromLamp(from, normal);
    // The lamp is at the eye, so it reaches all that the eye sees.
    if (s.light != vec3(0) && (source != 2 || bounce > 0u)) {
      rays++;
      Walk w = beginWalk(Ray(from.cell, from.frac, s.dir), reciprocal(s.dir));
      if (advance(w, max(s.reach, 0.0), WANTED_BY_LIGHT, false) != SKY && walked(w) < s.reach) continue;
    }
    sum += s.light;
  }
  return sum;
}

// startOn puts a ray's start on the surface it hit, in the air cell in front. It
// lies exactly on the face, so no distance is added to escape it.
void startOn(inout Ray ray, Surface s) {
  vec3 within = clamp(vec3(ray.cell - s.cell) + ray.frac + ray.dir * s.distance, 0.0, 1.0);
  ray.frac = mix(within, vec3(s.face & 1u), bvec3(axisOf(s.face)));
  ray.cell = clamp(s.cell + normalOf(s.face), 0, WINDOW_LAST);
}

vec3 scatter(uint face, out float cosine) {
  vec2 disc = randomOnDisc();
  cosine = sqrt(max(1.0 - dot(disc, disc), 1e-8));
  float rise = (face & 1u) != 0u ? -cosine : cosine;
  return face < 2u ? vec3(rise, disc) : face < 4u ? vec3(disc.x, rise, disc.y) : vec3(disc, rise);
}

vec3 trace(Ray ray, Surface s) {
  vec3 sum = vec3(0), carried = vec3(1);
  for (uint bounce = 0u; bounce <= frame.bounces; bounce++) {
    startOn(ray, s);
    sum += carried * directLight(ray, vec3(normalOf(s.face)), bounce);

    float cosine;
    ray.dir = scatter(s.face, cosine);
    rays++;
    Walk w = beginWalk(ray, reciprocal(ray.dir));
    uint kind = advance(w, FAR, WANTED_BY_LIGHT, false);
    if (kind == SKY) sum += carried * skyLight(ray.dir);
    if (kind != SOLID) break;
    s = surfaceOf(w, kind);

    vec4 material = materials[s.material];
    if (material.a > 0.0) {
      float there = max(abs(dot(vec3(axisOf(s.face)), ray.dir)), 1e-6);
      float density = EMITTERS ? float(candidatesAt(bounce)) * emitterDensity(w) * s.distance * s.distance / there : 0.0;
      sum += carried * emitted(material) * powerWeight(cosine / PI, density);
    }
    carried *= material.rgb;
    if (bounce >= ROULETTE_FROM) {
      float survival = min(4.0 * max(carried.r, max(carried.g, carried.b)), 1.0);
      if (random() >= survival) break;
      carried /= survival;
    }
  }
  return sum;
}

void main() {
  // firstRow counts squares here, as the dispatch does.
  if (!inPicture(thisPixel() * push.sparse)) return;
  ivec2 pixel = litPixel(thisPixel());
  Surface s = unpackSurface(hits[indexOf(pixel)]);
  vec3 light = vec3(0);
  if (s.kind == SOLID) {
    rng = pcg(uint(indexOf(pixel)) * 747796405u + pcg(push.seed * 2891336453u + 1u));
    light = trace(rayThrough(pixel, push.jitter), s);
  }
  samples[indexOf(pixel)] = packHalves(vec4(light, rays));
}
