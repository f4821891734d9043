// The integrator: what the surface, direct, bounce and follow passes share. Their first bindings are alike.
// Loops here end only at their heads. Before Mesa 23, lavapipe goes on computing a value for a thread
// that has left a loop in the middle, and hands that thread the later result.
#include "frame.glsl"
#include "random.glsl"
#define MATERIALS_BINDING 7
#include "material.glsl"
// Running water has a material for each current, and is one medium.
#define IS_SAME_MEDIUM(a, b) (a == b || CURRENTS && (materials[a].traits & materials[b].traits & TRAIT_WATER) != 0u)
#include "walk.glsl"
#include "sky.glsl"
#include "texel.glsl"
#include "contour.glsl"
#include "ground.glsl"
#include "water.glsl"
#include "sea.glsl"
#include "waves.glsl"
#include "focusing.glsl"
#include "interior.glsl"
#include "counters.glsl"
#include "lobes.glsl"
#include "spot.glsl"
#include "lights.glsl"
#include "subsurface.glsl"

// isOutdoors reports whether an eighth of a sample's picture is sky. The surface pass counts this sample, and clears the next.
bool isOutdoors(uint seed) { return SKY_LIT && skyward[seed % 3u] * (64u * 8u) > uint(push.width * push.height); }

// Faces of glass and mirrors that one leg of a path may meet. Light that needs more is lost. The stepped edge of a cloud has many.
#ifndef MAX_FACES
#define MAX_FACES (OPTICS ? 48 : 12)
#endif

// The share of the sun below which a shadow ray gives up among leaves.
const float LEAST_THROUGH_LEAVES = 0.1;

uint rays = 0u; // that this thread has walked

void countRays() {
  if (gl_LocalInvocationIndex == 0u && rays > 0u) atomicAdd(raysWalked, rays);
}

// What the last shadow ray came through: whether anything would have bent it, and the voxels to the level surface of water, if it crossed one.
bool bent = false;
float toSurface = 0.0;

// arriving returns what gets through of a light. Shadow rays cross glass straight, which tints them.
// They lose what the outer face reflects, and the ray that is reflected counts it.
// A sharp shadow has the contour's outline, and only the sun's passes through leaves.
vec3 arriving(Spot from, Shadow s, bool sharp, bool bySun) {
  if (CAUSTICS) bent = bends(from.medium), toSurface = 0.0;
  if (s.light == vec3(0)) return vec3(0);
  rays++;
  Walk w = beginWalk(Ray(from.cell, from.frac, s.dir), reciprocal(s.dir));
  w.medium = from.medium;
  float entered = 0.0, least = greatest(s.light) * LEAST_THROUGH_LEAVES;
  bool going = true;
  for (int faces = 0; going && faces < (MEDIA ? MAX_FACES : 1); faces++) {
    uint kind = advanceIn(w, ROUND ? min(max(s.reach, 0.0), entered + reachIn(w.medium, FAR)) : max(s.reach, 0.0), WANTED_BY_LIGHT, TO_SHADOW);
    Fit fit;
    if (CONTOUR && sharp && w.medium == 0u) kind = meetContour(w, kind, s.reach, WANTED_BY_LIGHT, fit);
    going = kind != SKY && walked(w) < s.reach;
    if (MEDIA && w.medium != 0u) s.light *= passing(w.medium, min(walked(w), s.reach) - entered);
    if (MEDIA && going) {
      uint id = kind == SOLID ? materialAt(w) : 0u, traits = LEAVES ? materials[id].traits | materials[w.medium].traits : 0u;
      bool clear = id == 0u || isClear(id) || LEAVES && bySun && (materials[id].traits & TRAIT_LEAVES) != 0u;
      bool wet = min(id, w.medium) == 0u && isWater(max(id, w.medium));
      float cosine = ROUND && wet ? max(abs(riseOf(s.dir, from.cell)), 0.2) : facing(uint(w.crossed & 3) << 1, s.dir);
      if (kind != SOLID || !clear || (traits & TRAIT_LEAVES) != 0u && greatest(s.light) < least) {
        s.light = vec3(0);
      } else if (GLASS && (traits & TRAIT_LEAVES) == 0u) {
        s.light *= id != 0u ? shareThrough(id, w.medium, cosine) : halfTint(w.medium) * (faces == 0 ? 1.0 - fresnel(cosine, materials[w.medium].ior) : 1.0);
      }
      if (CAUSTICS) bent = bent || bends(id);
      if (CAUSTICS && (ROUND || (w.crossed & 3) == 2) && wet) toSurface = walked(w);
      w.medium = id, entered = walked(w), going = s.light != vec3(0);
    }
  }
  return going ? vec3(0) : s.light;
}

// throughRipples is what the surface of water does to the last shadow ray, beyond tinting it. A light seems nearer through water than it is.
float throughRipples(Spot s, Shadow to) {
  Ray at = Ray(s.cell, s.frac, to.dir);
  moveBy(at, to.dir * toSurface);
  meetWind(at, 0u);
  ivec3 below = ROUND ? at.cell + ivec3(floor(at.frac + 0.01 * to.dir)) : at.cell - ivec3(0, 0, at.frac.z < 0.5);
  if (ROUND) at = uprightRay(at, uprightAxes(upAtCell(s.cell))), to.dir = vec3(0, 0, riseOf(to.dir, s.cell));
  bool under = to.dir.z > 0.0;
  float beyond = to.reach - toSurface, index = materials[under ? s.medium : voxelAt(below)].ior, eta = under ? 1.0 / index : index;
  float nearer = to.reach / (beyond + toSurface * eta);
  return nearer * nearer * focusing(at.cell, at.frac, leverOf(eta, toSurface, beyond, to.dir), 0.0);
}

// The direct pass sets this where there are caustics. Sunlight that would be bent is then left out, and it stays set only if some was.
bool sparesBent = false;

// directLight adds the sun, and the headlamp if asked, to a light chosen from the tree. It reports whether that one arrived.
vec3 directLight(Spot s, Shadow chosen, vec2 onSun, bool withHeadlamp, out bool arrived) {
  // All three are made first, so that the spot is not kept through the walks.
  Spot lit = s;
  // A leaf with the sun behind it shows what gets through.
  if (LEAVES && s.leafy && dot(s.normal, frame.sky.sunDir) < 0.0) lit.normal = -s.normal;
  Shadow sun = SUN ? fromSun(lit, onSun) : NO_LIGHT, headlamp = HEADLAMP && withHeadlamp ? fromHeadlamp(s) : NO_LIGHT;
  vec3 sum = vec3(0);
  bool caustics = CAUSTICS && sparesBent;
  arrived = sparesBent = false;
  // One loop, so that the walk is compiled once for all three.
  [[dont_unroll]] for (int source = LIGHTS ? 0 : SUN ? 1 : 2; source <= (HEADLAMP ? 2 : SUN ? 1 : 0); source++) {
    if (source == 1) chosen = sun;
    if (HEADLAMP && source == 2) chosen = headlamp;
    vec3 light = arriving(s, chosen, SUN && source == 1 || LAMPS && source == 0, source == 1);
    if (caustics && SUN && source == 1 && bent) light = vec3(0), sparesBent = true;
    if (caustics && WATER && source <= int(ROUND) && toSurface > 0.0 && light != vec3(0) && (riseOf(chosen.dir, s.cell) > 0.0) == isWater(s.medium)) light *= throughRipples(s, chosen);
    sum += STYLISED && source == 1 ? mix(light, chosen.light, frame.finish.shadowTint) : light;
    if (source == 0) arrived = light != vec3(0);
  }
  return sum;
}

vec3 directLight(Spot s, Shadow chosen, vec2 onSun, bool withHeadlamp) {
  bool arrived;
  return directLight(s, chosen, onSun, withHeadlamp, arrived);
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

// A queued leg's span and claim, as logarithms in ten and six bits.
uint packProgress(Leg leg) { return uint(min(64.0 * log2(1.0 + leg.span), 1023.0) + 0.5) | uint(min(6.0 * log2(leg.claim), 63.0) + 0.5) << 10; }
Leg unpackLeg(Ray ray, uint medium, uint progress) {
  return Leg(ray, medium, vec3(1), vec3(0), exp2(float(progress & 1023u) / 64.0) - 1.0, exp2(float(progress >> 10) / 6.0), false);
}

// Where a leg meets a face.
const uint WHOLE = 0u, BY_MIRROR = 1u, BY_THROUGH = 2u, BY_ROUGH = 3u;

// scatter starts a leg from a spot.
Leg scatter(Spot s, vec2 u) {
  Leg leg = Leg(Ray(s.cell, s.frac, s.normal), s.medium, vec3(1), vec3(0), 0.0, inIce(s) ? MIRROR_CLAIM : 1.0, false);
  float chance = isGlossy(s) ? (s.gloss.r + s.gloss.g + s.gloss.b) / 3.0 : 0.0;
  if (isGlossy(s) && random() < chance) {
    leg.ray.dir = reflect(-s.toEye, facetSeen(s.normal, s.toEye, s.alpha, u));
    float cosine = dot(s.normal, leg.ray.dir), masked = 1.0 + smithLambda(dot(s.normal, s.toEye), s.alpha);
    leg.carried = cosine > 0.0 ? s.gloss / chance * masked / (masked + smithLambda(cosine, s.alpha)) / ggxKept(max(dot(s.normal, s.toEye), 1e-4), s.alpha) : vec3(0);
    leg.claim = lobeReach(s.alpha);
    return leg;
  }
  leg.ray.dir = inCloud(s) ? scatteredBy(s.alpha, -s.toEye, u) : aboutNormal(s.normal, u);
  if (isGlossy(s)) leg.carried = (1.0 - s.gloss) / (1.0 - chance);
  return leg;
}

// walkOn finds the next face of a leg, and the share of that face's glow that the leg counts.
Surface walkOn(Leg leg, out float share) {
  rays++;
  Walk w = beginWalk(leg.ray, reciprocal(leg.ray.dir));
  w.medium = leg.medium;
  uint kind = advanceIn(w, reachIn(leg.medium, FAR), leg.claim == EYE_CLAIM ? WANTED_BY_EYE : WANTED_BY_LIGHT, TO_SOLID);
  Surface s = onGround(leg.ray, surfaceOf(w, kind));
  share = 1.0;
  if (LIGHTS && kind == SOLID && materials[s.material].emission > 0.0) {
    float distance = leg.span + s.distance;
    share = nearShare(distance * distance, leg.claim * nearOf(w));
  }
  return s;
}

void arrive(inout Leg leg, Surface s) {
  comeTo(leg.ray, s);
  leg.span += s.distance;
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

vec3 frosted(Leg leg, vec3 normal, Lobes l) { return (OPTICS || GROUNDED) && l.alpha > 0.0 ? facetSeen(normal, -leg.ray.dir, l.alpha, randomPair()) : normal; }

// turnOn takes a leg off a mirror or through glass, at a facet of a surface that has a normal.
void turnOn(inout Leg leg, Surface s, Lobes l, uint way, vec3 facet, vec3 normal) {
  vec3 dir = way == BY_MIRROR ? reflect(leg.ray.dir, facet) : refract(leg.ray.dir, facet, 1.0 / l.eta);
  // A ray that a facet sends the wrong way meets another, which sends it back.
  if (dot(dir, normal) * (way == BY_MIRROR ? 1.0 : -1.0) < 0.0) dir = reflect(dir, normal);
  leg.ray.dir = dir == vec3(0) ? leg.ray.dir : dir;
  if (way == BY_MIRROR) {
    leg.carried *= l.mirror;
    // No shadow ray comes this way, unless it is inside glass, which shadow rays cross without loss.
    if (!leg.entered || leg.medium == 0u || s.material != 0u) leg.claim = max(leg.claim, MIRROR_CLAIM);
    return;
  }
  // Radiance goes by the square of the index.
  leg.carried *= l.through / (l.eta * l.eta);
  stepThrough(leg.ray, s.cell, s.face);
  leg.medium = s.material;
  leg.entered = leg.entered || s.material != 0u;
}

// turn does so at a face, or at the level that it is a part of.
void turn(inout Leg leg, Surface s, Lobes l, uint way, vec3 facet, Level level) {
  turnOn(leg, s, l, way, facet, isLevel(level) ? level.normal : vec3(normalOf(s.face)));
  if (isLevel(level)) clearOfSteps(leg.ray, leg.medium, level, s.level);
}

// meet takes a leg that is on a face through it or off it, unless the way that it chooses is the rough one.
uint meet(inout Leg leg, Surface s) {
  Level level = levelOf(leg.ray, leg.medium, s);
  vec3 facet = isLevel(level) ? level.normal : vec3(normalOf(s.face));
  Lobes l = lobesOf(s.material, leg.medium, isLevel(level) ? max(-dot(facet, leg.ray.dir), 1e-3) : facing(s.face, leg.ray.dir));
  if (isFrosted(l)) {
    facet = frosted(leg, facet, l);
    // On the way out it is the facet that decides whether light is trapped.
    if (s.material == 0u) l = lobesOf(0u, leg.medium, max(-dot(facet, leg.ray.dir), 1e-6));
  }
  uint way = chooseWay(leg, l, SHINE ? random() : 0.0);
  if (way != BY_ROUGH) turn(leg, s, l, way, facet, level);
  return way;
}

// crossMedium takes a leg's light over so many voxels of its medium. It reports whether a cloud scatters it on the way, and then leaves it there.
bool crossMedium(inout Leg leg, float voxels) {
  if (!isCloud(leg.medium)) {
    vec3 passed = passing(leg.medium, voxels);
    leg.gathered += leg.carried * glowInside(leg.medium, passed);
    leg.carried *= passed;
    return false;
  }
  float way = freeWay(leg.medium, random());
  if (way >= voxels) return false;
  moveBy(leg.ray, leg.ray.dir * way);
  leg.span += way, leg.carried *= materials[leg.medium].colour;
  return true;
}

// travel takes a leg to its spot, if it has one. carried then has the spot's colour in it.
bool travel(inout Leg leg, out Spot spot, out uint material) {
  bool going = true, found = false, clouded = false;
  uint face = 0u;
  material = 0u;
  for (int faces = 0; going && faces < (SHINE ? MAX_FACES : 1); faces++) {
    float share;
    Surface s = walkOn(leg, share);
    clouded = (WATER || OPTICS) && crossMedium(leg, s.distance);
    if (s.kind == SKY && !clouded) leg.gathered += leg.carried * skyLightAt(leg.ray.cell, leg.ray.dir);
    going = s.kind == SOLID && !clouded;
    if (going) {
      leg.gathered += leg.carried * share * emitted(s.material);
      arrive(leg, s);
      found = meet(leg, s) == BY_ROUGH, going = !found, face = s.face, material = s.material;
    }
  }
  if (OPTICS && clouded) {
    spot = spotInCloud(leg.ray, leg.medium);
    return true;
  }
  Lobes l = lobesOf(material, leg.medium, facing(face, leg.ray.dir));
  leg.carried *= l.diffuse + l.glossy;
  spot = spotAt(leg.ray.cell, leg.ray.frac, face, leg.medium, leg.ray.dir, l);
  if (SUBSURFACE && found) {
    vec3 glow = vec3(0), tint = emerge(spot, material, glow);
    leg.gathered += leg.carried * glow, leg.carried *= tint;
  }
  return found;
}
