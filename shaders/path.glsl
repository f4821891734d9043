// The integrator: what the surface, direct, bounce and follow passes share. Their first bindings are alike.
// Loops here end only at their heads. Before Mesa 23, lavapipe goes on computing a value for a thread
// that has left a loop in the middle, and hands that thread the later result.
#extension GL_EXT_control_flow_attributes : require
#include "frame.glsl"
#include "random.glsl"
#include "walk.glsl"
#include "sky.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"
#include "texel.glsl"
#include "lobes.glsl"
#include "spot.glsl"
#include "lights.glsl"

layout(std430, binding = 9) buffer Counters {
  uint queued;     // paths that the follow pass has to finish
  uint raysWalked; // by one thread in 64
};

// Faces of glass and mirrors that one leg of a path may meet. Light that needs more is lost.
const int MAX_FACES = 12;

uint rays = 0u; // that this thread has walked

void countRays() {
  if (gl_LocalInvocationIndex == 0u && rays > 0u) atomicAdd(raysWalked, rays);
}

// arriving returns what gets through of a light. Shadow rays cross glass straight, which tints them but
// makes no caustics. They lose what the outer face reflects, and the ray that is reflected counts it.
vec3 arriving(Spot from, Shadow s) {
  if (s.light == vec3(0)) return vec3(0);
  rays++;
  Walk w = beginWalk(Ray(from.cell, from.frac, s.dir), reciprocal(s.dir));
  w.medium = from.medium;
  bool going = true;
  for (int faces = 0; going && faces < (GLASS ? MAX_FACES : 1); faces++) {
    uint kind = advance(w, max(s.reach, 0.0), WANTED_BY_LIGHT, TO_SHADOW);
    going = kind != SKY && walked(w) < s.reach;
    if (GLASS && going) {
      uint id = kind == SOLID ? materialAt(w) : 0u;
      float cosine = facing(uint(w.crossed & 3) << 1, s.dir);
      if (kind != SOLID || id != 0u && (materials[id].finish & 0xff0000u) == 0u) {
        s.light = vec3(0);
      } else if (id == 0u) {
        s.light *= halfTint(w.medium) * (faces == 0 ? 1.0 - fresnel(cosine, materials[w.medium].ior) : 1.0);
      } else {
        s.light *= lobesOf(id, w.medium, cosine).through;
      }
      w.medium = id;
      going = s.light != vec3(0);
    }
  }
  return going ? vec3(0) : s.light;
}

// directLight adds the sun, and the headlamp if asked, to a light chosen from the tree.
vec3 directLight(Spot s, Shadow chosen, vec2 onSun, bool withHeadlamp) {
  vec3 sum = vec3(0);
  // One loop, so that the walk is compiled once for all three.
  [[dont_unroll]] for (int source = LIGHTS ? 0 : SUN ? 1 : 2; source <= (HEADLAMP && withHeadlamp ? 2 : SUN ? 1 : 0); source++) {
    if (source == 1) chosen = SUN ? fromSun(s, onSun) : NO_LIGHT;
    if (HEADLAMP && source == 2) chosen = fromHeadlamp(s);
    sum += arriving(s, chosen);
  }
  return sum;
}

// A Leg is the way from the eye, or from one spot, to the next spot.
struct Leg {
  Ray ray;
  uint medium;
  vec3 carried;  // the share of light that makes it back
  vec3 gathered; // from the sky and from glowing faces
  float span;    // voxels so far
  float claim;   // times a chunk's near distance, within which its glow is this leg's to count and not the tree's
  bool entered;  // it has gone into glass
};

// The claims of legs that count all the glow they meet. The eye's own also has its chunks made first.
const float MIRROR_CLAIM = 1e8, EYE_CLAIM = 1e9;

// Where a leg meets a face.
const uint WHOLE = 0u, BY_MIRROR = 1u, BY_THROUGH = 2u, BY_ROUGH = 3u;

// scatter starts a leg from a spot.
Leg scatter(Spot s, vec2 u) {
  Leg leg = Leg(Ray(s.cell, s.frac, s.normal), s.medium, vec3(1), vec3(0), 0.0, 1.0, false);
  float chance = isGlossy(s) ? (s.gloss.r + s.gloss.g + s.gloss.b) / 3.0 : 0.0;
  if (isGlossy(s) && random() < chance) {
    leg.ray.dir = reflect(-s.toEye, facetSeen(s.normal, s.toEye, s.alpha, u));
    float cosine = dot(s.normal, leg.ray.dir), masked = 1.0 + smithLambda(dot(s.normal, s.toEye), s.alpha);
    leg.carried = cosine > 0.0 ? s.gloss / chance * masked / (masked + smithLambda(cosine, s.alpha)) : vec3(0);
    leg.claim = lobeReach(s.alpha);
    return leg;
  }
  leg.ray.dir = basisOf(s.normal) * vec3(onDisc(u), sqrt(max(1.0 - u.x, 1e-8)));
  if (isGlossy(s)) leg.carried = (1.0 - s.gloss) / (1.0 - chance);
  return leg;
}

// walkOn finds the next face of a leg, and the share of that face's glow that the leg counts.
Surface walkOn(Leg leg, out float share) {
  rays++;
  Walk w = beginWalk(leg.ray, reciprocal(leg.ray.dir));
  w.medium = leg.medium;
  uint kind = advance(w, FAR, leg.claim == EYE_CLAIM ? WANTED_BY_EYE : WANTED_BY_LIGHT, TO_CHANGE);
  Surface s = surfaceOf(w, kind);
  share = 1.0;
  if (LIGHTS && kind == SOLID && materials[s.material].emission > 0.0) {
    float distance = leg.span + s.distance;
    share = nearShare(distance * distance, leg.claim * nearOf(w));
  }
  return s;
}

// arrive moves a leg's ray onto a face, in the cell in front, and returns the lobes there.
Lobes arrive(inout Leg leg, Surface s) {
  vec3 within = clamp(vec3(leg.ray.cell - s.cell) + leg.ray.frac + leg.ray.dir * s.distance, 0.0, 1.0);
  leg.ray.frac = mix(within, vec3(s.face & 1u), bvec3(axisOf(s.face)));
  leg.ray.cell = clamp(s.cell + normalOf(s.face), 0, WINDOW_LAST);
  leg.span += s.distance;
  return lobesOf(s.material, leg.medium, facing(s.face, leg.ray.dir));
}

// chooseWay picks a lobe by the light that it carries, and makes up for the others.
uint chooseWay(inout Leg leg, Lobes l, float u) {
  float mirror = greatest(l.mirror), through = greatest(l.through), rough = greatest(l.diffuse + l.glossy);
  if (!SHINE || mirror + through == 0.0) return BY_ROUGH;
  float total = mirror + through + rough;
  uint way = u * total < rough ? BY_ROUGH : u * total < rough + through ? BY_THROUGH : mirror > 0.0 ? BY_MIRROR : BY_THROUGH;
  leg.carried *= total / (way == BY_ROUGH ? rough : way == BY_THROUGH ? through : mirror);
  return way;
}

// turn takes a leg off a mirror or through glass.
void turn(inout Leg leg, Surface s, Lobes l, uint way, bool frosted) {
  vec3 normal = vec3(normalOf(s.face)), facet = frosted && l.alpha > 0.0 ? facetSeen(normal, -leg.ray.dir, l.alpha, randomPair()) : normal;
  vec3 dir = way == BY_MIRROR ? reflect(leg.ray.dir, facet) : refract(leg.ray.dir, facet, 1.0 / l.eta);
  // A facet that sends the ray the wrong way is passed over.
  if (dot(dir, normal) * (way == BY_MIRROR ? 1.0 : -1.0) <= 0.0) dir = way == BY_MIRROR ? reflect(leg.ray.dir, normal) : refract(leg.ray.dir, normal, 1.0 / l.eta);
  leg.ray.dir = dir == vec3(0) ? leg.ray.dir : dir;
  if (way == BY_MIRROR) {
    leg.carried *= l.mirror;
    // No shadow ray comes this way, unless it is inside glass, which shadow rays cross without loss.
    if (!leg.entered || leg.medium == 0u || s.material != 0u) leg.claim = max(leg.claim, MIRROR_CLAIM);
    return;
  }
  // Radiance goes by the square of the index.
  leg.carried *= l.through / (l.eta * l.eta);
  leg.ray.cell = s.cell;
  leg.ray.frac = mix(leg.ray.frac, 1.0 - leg.ray.frac, bvec3(axisOf(s.face)));
  leg.medium = s.material;
  leg.entered = leg.entered || s.material != 0u;
}

// travel takes a leg to its spot, if it has one. carried then has the spot's colour in it.
bool travel(inout Leg leg, out Spot spot, out uint material) {
  bool going = true, found = false;
  uint face = 0u;
  material = 0u;
  for (int faces = 0; going && faces < (SHINE ? MAX_FACES : 1); faces++) {
    float share;
    Surface s = walkOn(leg, share);
    if (s.kind == SKY) leg.gathered += leg.carried * skyLight(leg.ray.dir);
    going = s.kind == SOLID;
    if (going) {
      leg.gathered += leg.carried * share * emitted(s.material);
      Lobes l = arrive(leg, s);
      uint way = chooseWay(leg, l, SHINE ? random() : 0.0);
      found = way == BY_ROUGH, going = !found, face = s.face, material = s.material;
      if (going) turn(leg, s, l, way, true);
    }
  }
  Lobes l = lobesOf(material, leg.medium, facing(face, leg.ray.dir));
  leg.carried *= l.diffuse + l.glossy;
  spot = spotAt(leg.ray.cell, leg.ray.frac, face, leg.medium, leg.ray.dir, l);
  return found;
}
