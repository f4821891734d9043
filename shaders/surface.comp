#version 460
// Turns each pixel's hit into the spot that is to be lit. Glass and mirrors are followed to the
// rough surface that they show, so that it is lit and denoised like any other.
// Half of a workgroup has the black squares and half the white, so that the threads which run together follow the same part of glass.
#define IN_GROUP (SHINE && DENOISED ? uvec2(gl_LocalInvocationIndex << 1 & 6u | (gl_LocalInvocationIndex >> 2 ^ gl_LocalInvocationIndex >> 5) & 1u, gl_LocalInvocationIndex >> 2 & 7u) : gl_LocalInvocationID.xy)
#define MAY_BE_FLEXIBLE
#include "path.glsl"
#define TEXTURES_BINDING 15
#include "appearance.glsl"
#include "current.glsl"
#include "weather.glsl"
#include "air.glsl"
#include "areas.glsl"
#include "relief.glsl"
#include "far_notes.glsl"
#define BEHIND_BINDING 16
#define BEHIND_ACCESS writeonly
#include "backdrop.glsl"
#define NEWS_BINDING 17
#include "sparse.glsl"

layout(std430, binding = 10) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 11) writeonly buffer Places { uvec4 places[]; };
layout(std430, binding = 12) writeonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 13) writeonly buffer Coats { Coat coats[]; };
layout(std430, binding = 14) writeonly buffer Sights { uvec4 sights[]; };

ivec2 pixel;
Sight sight;
uint split = 0u;    // the key's bits for the part of its first face that the pixel shows
float parts = 1.0;  // that the face has
bool murky = false; // the pixel shows the light that water scatters, and not what lies beyond
float behind = 0.0; // the share of the pixel that is backdrop
bool skyOwed = false; // the leg has ended in a globe's sky, which a later pass adds
bool direct = true; // no mirror has turned the pixel from the backdrop
bool mirrored = false; // something has reflected it, so it sees area lights
bool blurred = false; // something rough has turned it, so the sun's disc and the stars would only sparkle

// splitAmongPixels shares the parts of a face among four pixels, two of which take the reflection. The compose pass puts them together again.
uint splitAmongPixels(inout Leg leg, bool through, bool rough, uint sort) {
  bool reflects = (uint(pixel.x + pixel.y) + push.seed & 1u) == 0u, oddRow = (uint(pixel.y) + (push.seed >> 1) & 1u) != 0u;
  uint way = reflects ? BY_MIRROR : through && !(rough && oddRow) ? BY_THROUGH : BY_ROUGH;
  split = way << KEY_WAY_SHIFT | (through && rough ? KEY_THREE_WAYS : 0u) | sort << KEY_GLOSS_SHIFT;
  // Each part will be added to the others, so it takes only its share of what they have in common.
  parts = through && rough ? 3.0 : 2.0;
  leg.gathered /= parts, sight.share /= parts, behind /= parts;
  return way;
}

// likeliestWay makes no noise: it follows the part that carries most, which stands in for the others.
uint likeliestWay(inout Leg leg, Lobes l) {
  float mirror = greatest(l.mirror), through = greatest(l.through), rough = greatest(l.diffuse + l.glossy), most = max(rough, max(mirror, through));
  if (most > 0.0) leg.carried *= (mirror + through + rough) / most;
  return most == rough ? BY_ROUGH : most == through ? BY_THROUGH : BY_MIRROR;
}

#include "cloud_seen.glsl"

// wayFrom decides which way the pixel goes on from a face.
uint wayFrom(inout Leg leg, Surface s, Lobes l, bool first) {
  // What lies beyond frosted glass is blurred, so it is denoised as the light of the glass.
  if (!SHINE || isFrosted(l) && !STYLISED) return BY_ROUGH;
  if (!DENOISED) return chooseWay(leg, l, first ? evenChoice(alongCurve(pixel)) : random());
  bool through = GLASS && l.through != vec3(0), opaque = l.diffuse + l.glossy != vec3(0), deep = isWater(s.material) || isCloud(s.material) && !opaque;
  if (split == 0u && l.mirror == vec3(0) && through && opaque) return splitAmongPixels(leg, false, true, OF_GLASS) == BY_ROUGH ? BY_ROUGH : BY_THROUGH;
  if (!THINNED && split != 0u && push.samples >= SETTLED && !isWater(s.material) && !isWater(leg.medium)) return chooseWay(leg, l, random());
  if (split != 0u || l.mirror == vec3(0) || !through && !opaque && !deep) return likeliestWay(leg, l);
  uint way = splitAmongPixels(leg, through, opaque || deep, through ? OF_GLASS : GROUNDED && s.material == GROUND ? OF_GROUND : OF_COAT);
  murky = way == BY_ROUGH && isWater(s.material);
  if (OPTICS && deep && way != BY_MIRROR && !isWater(s.material)) shareCloud(leg, way == BY_ROUGH);
  return deep && way == BY_ROUGH ? BY_THROUGH : way;
}

// The share of the plain samples in deep water that show its scattered light.
const float MURKY_SAMPLES = 0.4;

// swim takes a leg through water. If it is murky it ends there, at a spot that faces up, where most of the scattering is.
void swim(inout Leg leg, Surface s) {
  float voxels = s.kind == SOLID ? s.distance : FAR;
  vec3 share = passing(leg.medium, voxels);
  if (!DENOISED) {
    float chance = MURKY_SAMPLES * (1.0 - luminance(share)) * sign(frame.finish.waterScatter);
    murky = random() < chance;
    leg.carried /= murky ? chance : 1.0 - chance;
  } else if (split == 0u) {
    murky = splitAmongPixels(leg, false, true, OF_MEDIUM) == BY_ROUGH;
  }
  leg.carried *= murky ? (1.0 - share) * materials[leg.medium].colour * frame.finish.waterScatter : share;
  if (murky) {
    float depth = 0.4 * min(voxels, frame.finish.waterDepth);
    moveBy(leg.ray, leg.ray.dir * depth);
    leg.span += depth;
  }
}

// crossAir takes a leg through the air beyond glass or in a mirror. The light of its fog is left to the air's passes.
void crossAir(inout Leg leg, float reach) {
  Sightline l = sightline(leg.ray, reach);
  float open = 0.0, opacity = FOG ? opacityOf(fogDepth(l, reach)) : 0.0;
  if (THINNED && isOutdoors(push.seed + 2u)) {
    open = 1.0; // which spares a ray, and is wrong only under a roof
  } else if (HAZY && (RAINY || reach < AIR_REACH)) {
    vec3 at = leg.ray.frac + leg.ray.dir * (0.99 * random() * min(reach, HAZE_TESTED)), up = upAtCell(leg.ray.cell);
    Walk w = beginWalk(Ray(clamp(leg.ray.cell + ivec3(floor(at)), 0, WINDOW_LAST), fract(at), up), reciprocal(up));
    open = float(advance(w, FAR, WANTED_BY_LIGHT, TO_SOLID) == SKY), rays++;
  }
  vec3 added, passed = throughHaze(l, reach, vec2(open, 0), false, added);
  sight.share += leg.carried * opacity;
  leg.gathered += leg.carried * added * (1.0 - opacity);
  leg.carried *= passed * (1.0 - opacity);
  if (sight.beyond == 0.0) sight.dir = leg.ray.dir, sight.gap = max(leg.span - sight.reach, 0.0);
  if (dot(sight.dir, leg.ray.dir) > STRAIGHT_ON) sight.beyond = max(leg.span + reach - sight.reach - sight.gap, 1e-3);
}

// Voxels between the points at which lift looks for air.
const float LIFT_STEP = 0.6;

// lift moves a point of the contour, which is inside the voxels, out above their steps. So no step shades it,
// however low the light. If there is no air that way, it goes back along the ray that found it.
void lift(inout Ray at, Surface s) {
  Home home = homeAt(at.cell);
  vec3 best = vec3(0);
  // Voxels along the normal. On something thin it may point through, which the first two find out.
  const float STEPS[5] = float[](-1.5, -3.0, LIFT_STEP, 2.0 * LIFT_STEP, 3.0 * LIFT_STEP);
  vec3 outward = s.normal * float(1u << s.level);
  uint entries[5];
  [[unroll]] for (int n = 0; n < 5; n++) entries[n] = entryNear(home, at.cell + ivec3(floor(at.frac + outward * STEPS[n])));
  bool blocked = !s.rounded;
  [[unroll]] for (int n = 0; n < 5; n++) {
    bool air = !isFilled(entries[n], at.cell + ivec3(floor(at.frac + outward * STEPS[n])));
    blocked = blocked || (n < 2 ? air : !air && best != vec3(0));
    best = air && !blocked ? outward * STEPS[n] : best;
  }
  for (int n = 0, open = best == vec3(0) ? 0 : 3; open < 3 && n < 24; n++) {
    vec3 offset = -at.dir * (LIFT_STEP * float(n) + 0.01);
    if (isAirNear(home, at.cell + ivec3(floor(at.frac + offset)))) best = offset, open++;
  }
  moveBy(at, best);
}

uint glossClass(Spot s, uint material) {
  Lobes l;
  bool glossy = isGlossy(s) && greatest(s.gloss) >= 0.3 || OPTICS && frostAt(s, material, l);
  return !glossy || s.alpha > 0.4 ? 0u : s.alpha > 0.15 ? 1u : s.alpha > 0.05 ? 2u : 3u;
}

const vec3 SNOW = vec3(0.86, 0.88, 0.92);

// weathered returns a colour under rain and snow. Snow lies first where the drift is low. A wet surface
// also mirrors the sky, which needs no ray: rain reaches only what the sky does.
vec3 weathered(inout Leg leg, vec3 colour, vec3 normal, float drift) {
  vec2 cover = weatherAt(leg.ray.cell, normal);
  float snow = smoothstep(0.7 * drift, 0.7 * drift + 0.3, cover.y);
  float sheen = cover.x * (1.0 - snow) * smoothstep(0.5, 0.9, riseOf(normal, leg.ray.cell)) * mix(0.7, 0.15, drift) * fresnel(max(-dot(normal, leg.ray.dir), 0.0), 1.33);
  leg.gathered += leg.carried * sheen * skyLightAt(leg.ray.cell, reflect(leg.ray.dir, normal));
  return mix(wet(colour, cover.x) * (1.0 - sheen), SNOW, snow);
}

// lobesSeen gives the ground its polish, which only the eye sees.
Lobes lobesSeen(uint material, uint medium, float cosine) {
  Lobes l = lobesOf(material, medium, cosine);
  if (!GROUNDED || !SHINE || material != GROUND || medium != 0u) return l;
  float reflected = fresnel(cosine, frame.studio.groundIndex);
  return Lobes(l.diffuse * (1.0 - reflected), vec3(0), vec3(reflected), vec3(0), frame.studio.groundAlpha, 1.0);
}

// beyondAll adds what lies behind the world to a share of a leg.
void beyondAll(inout Leg leg, vec3 dir, float share, bool catching) {
  bool hidden = BACKDROP && (direct || catching);
  skyOwed = ROUND && SKY_LIT && !hidden && !blurred && share == 1.0;
  if (!skyOwed) leg.gathered += share * leg.carried * (hidden ? frame.studio.level : blurred || ROUND ? skyLightAt(leg.ray.cell, dir) : skySeen(dir));
  if (BACKDROP && direct) behind += share * greatest(leg.carried);
}

// The sine of the angle under the horizon over which the ground fades into what is behind it.
const float HORIZON = 0.12;

// meetGround reports whether the ground is a part of the backdrop there. So is the sky in it, then.
bool meetGround(inout Leg leg) {
  if (BACKDROP && direct && frame.studio.groundBlends != 0u) {
    behind += greatest(leg.carried), direct = false;
    return true;
  }
  float faded = push.parallel == 0.0 ? 1.0 - smoothstep(0.0, HORIZON, -leg.ray.dir.z) : 0.0;
  if (faded > 0.0) beyondAll(leg, normalize(vec3(leg.ray.dir.xy, 1e-3)), faded * faded, false);
  leg.carried *= 1.0 - faded * faded;
  return false;
}

// spotOn finds the appearance of the rough surface that a leg has come to, and takes its colour.
Spot spotOn(inout Leg leg, inout Surface s, bool followed) {
  if (CONTOUR && followed && leg.medium == 0u && isSmooth(s.material)) {
    s.rounded = true;
    s.normal = contourNormal(s, clamp(vec3(leg.ray.cell - s.cell) + leg.ray.frac, 0.0, 1.0), leg.ray.dir, vec3(0));
  }
  Appearance d = appearanceOf(s, vec3(leg.ray.cell - s.cell) + leg.ray.frac, leg.ray.dir, voxelsPerPixel(leg.span));
  Lobes l = lobesSeen(d.material, leg.medium, facing(s.face, leg.ray.dir));
  vec3 colour = (isFrosted(l) && !STYLISED ? allOf(l) : l.diffuse + l.glossy) * d.tint;
  float drift = RAINY ? valueNoise(s.cell + frame.origin >> 2, (vec3(s.cell + frame.origin & 3) + 0.5) / 4.0) : 0.0;
  float wetness = CURRENTS && leg.medium == 0u ? wetnessAt(leg.ray.cell, leg.ray.frac, voxelsPerPixel(leg.span)) : 0.0;
  // Masonry behind shaved rock has no air in front of it either.
  if (CONTOUR && (s.rounded || leg.medium == 0u && isFilled(entryAt(leg.ray.cell), leg.ray.cell))) lift(leg.ray, s);
  if (CONTOUR && s.rounded) s.face = dominantFace(s.normal);
  if (RAINY && leg.medium == 0u) colour = weathered(leg, colour, d.normal, drift);
  if (CURRENTS && leg.medium == 0u) colour = wet(wet(colour, wetness), 0.5 * wetness);
  leg.carried *= colour;
  s.material = d.material;
  Spot spot = spotAt(leg.ray.cell, leg.ray.frac, s.face, leg.medium, leg.ray.dir, l);
  spot.normal = d.normal;
  return spot;
}

// isOpenInTile is what the shelter pass found of the water about the pixel. It finds none that is seen only in a mirror.
bool isOpenInTile() {
  uint found = news[newsOf(pixel, push.seed)] >> waterNewsShift(pixel);
  return (found & WATER_FOUND) != 0u ? (found & WATER_OPEN) != 0u : isOutdoors(push.seed + 2u);
}

void main() {
  pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  if (i == 0) queued = skyward[(push.seed + 1u) % 3u] = 0u;
  seedRandom(uint(i), 1u);
  Leg leg = Leg(rayThrough(pixel, push.jitter), GLASS ? frame.eyeMedium : 0u, vec3(1), vec3(0), 0.0, EYE_CLAIM, false);
  Surface s = unpackSurface(hits[i]);
  bool grounded = GROUNDED && s.material == GROUND, far = isFarHit(hits[i]);
  uvec3 forFar = far && leg.medium == 0u ? uvec3(hits[i].xy, 0) : uvec3(0);
  if (SKY_LIT && (s.kind == SKY || grounded || far) && gl_LocalInvocationIndex == 0u) atomicAdd(skyward[push.seed % 3u], 1u);
  // No fog lies over a backdrop.
  bool bare = BACKDROP && (s.kind == SKY || grounded && frame.studio.groundBlends != 0u);
  sight = Sight(bare ? 0.0 : airReach(s), leg.ray.dir, 0.0, 0.0, vec3(0), 0.0);
  float before = SHINE && FOG ? opacityOf(fogDepth(sightline(leg.ray, sight.reach), sight.reach)) : 0.0;
  bool going = true, found = false, followed = false, clouded = false, catching = false;
  // The part of the pixel that shows what water scatters also shows its foam, and is then lit where that lies.
  bool foamy = false;
  Leg onFoam = leg;
  Surface underFoam = s;
  for (int faces = 0; going && faces < (SHINE ? MAX_FACES : 1); faces++) {
    float share;
    followed = SHINE && (faces > 0 || leg.medium != 0u);
    if (followed) s = walkOn(leg, share);
    if (SHINE && mirrored) leg.gathered += leg.carried * areasAlong(leg, s.kind == SKY ? FAR : s.distance);
    if (isWater(leg.medium)) {
      swim(leg, s);
    } else if (OPTICS && leg.medium != 0u) {
      clouded = seeInto(leg, s.distance);
    }
    if ((FOG || HAZY) && followed && leg.medium == 0u && !bare && !inCloudPart) crossAir(leg, airReach(s));
    found = WATER && murky || OPTICS && clouded, going = s.kind == SOLID && !found;
    if (s.kind == SKY && !found && !(ROUND && isWater(leg.medium))) {
      vec3 had = leg.gathered;
      beyondAll(leg, leg.ray.dir, 1.0, catching);
      if (DISTANT && (followed || skyOwed)) forFar = uvec3(!skyOwed ? packShared(leg.gathered - had, 0.5) : followed ? OWED_IN_MIRROR : OWED_IN_VIEW, packDirection(leg.ray.dir), max(packShared(leg.carried, 0.5), 1u));
    }
    if (going) {
      arrive(leg, s);
      if (GROUNDED && s.material == GROUND) catching = meetGround(leg) || catching;
      vec3 facet = vec3(normalOf(s.face));
      Level level = levelOf(leg.ray, leg.medium, s);
      float whitecap = 0.0;
      if (ROUND ? isLevel(level) : s.face >= 4u && isWater(s.material == 0u ? leg.medium : s.material)) {
        ivec3 axes = uprightAxes(level.normal);
        Ray at = uprightRay(level.at, axes);
        if (WINDY && THINNED) ruffle(level.at, isOpenInTile());
        else meetWind(level.at, s.level);
        vec3 rippling = waterNormal(at.cell, at.frac, voxelsPerPixel(leg.span));
        if (isRuffled()) rippling = roughened(rippling), whitecap = CURRENTS && leg.medium == 0u ? whitecapAt(at, voxelsPerPixel(leg.span)) : 0.0;
        facet = ROUND ? tiltedBy(rippling, level, axes) : rippling * facet.z;
      }
      bool runs = CURRENTS && min(s.material, leg.medium) == 0u && isWater(max(s.material, leg.medium));
      Running running = runs ? runningAt(leg, s, facet) : Running(0.0, 0.0, false);
      if (WINDY && CURRENTS && whitecap > running.foam) runs = true, running.foam = whitecap;
      Lobes l = lobesSeen(s.material, leg.medium, max(-dot(facet, leg.ray.dir), 1e-3));
      if (runs) l = foamed(l, running, s.material, leg.medium);
      leg.gathered += leg.carried * emitted(s.material);
      uint way = wayFrom(leg, s, l, faces == 0);
      found = way == BY_ROUGH, going = !found;
      if (runs && running.foam + running.milk > 0.0 && (found || murky)) {
        foamy = true, onFoam = leg, underFoam = s;
        onFoam.carried *= l.diffuse;
        // The face of a step in a stream is lit as its top is, so that a slope does not show as stairs.
        if (s.face < 4u && !running.sheer) moveBy(onFoam.ray, vec3(0, 0, 1.01 - leg.ray.frac.z)), underFoam.face = 4u;
      }
      if (going) turn(leg, s, l, way, frosted(leg, facet, l), level);
      blurred = (OPTICS || GROUNDED) && (blurred || l.alpha > 0.0);
      direct = direct && (way != BY_MIRROR || leg.medium != 0u);
      mirrored = mirrored || way == BY_MIRROR;
    }
  }
  if (OPTICS && inCloudPart) found = clouded = endInCloud(leg), murky = false;

  uint key = NO_FACE, flags = (followed ? SPOT_FOLLOWED : 0u) | (split != 0u ? SPOT_SPLIT : 0u);
  if (found) {
    Spot spot = Spot(leg.ray.cell, leg.ray.frac, 4u, upAtCell(leg.ray.cell), leg.medium, -leg.ray.dir, vec3(0), 0.0, false);
    if (OPTICS && clouded) spot = spotInCloud(leg.ray, leg.medium);
    if (CURRENTS && foamy) {
      leg.carried = onFoam.carried + (murky ? leg.carried : vec3(0)), leg.ray = onFoam.ray, leg.span = onFoam.span;
      s = underFoam, spot = spotOnFoam(leg.ray, s.face);
      if (ROUND) spot.normal = upAtCell(spot.cell);
      s.material = 0u, s.rounded = SHADED && s.face != 4u;
      if (s.face == 4u) s.cell.z = 0;
    } else if (WATER && murky || OPTICS && clouded) {
      s.material = 0u, s.face = 4u, s.cell.z = 0, s.rounded = false;
    } else {
      spot = spotOn(leg, s, followed);
    }
    // The headlamp reaches all that the eye sees. Without a shadow it has no noise, and needs no history.
    if (HEADLAMP && !followed) leg.gathered += leg.carried * roughShare(spot, s.material) * fromHeadlamp(spot).light;
    if (STYLISED) leg.gathered += sqrt(leg.carried) * frame.finish.skyAmbient * frame.finish.rim * pow(1.0 - clamp(dot(spot.normal, spot.toEye), 0.0, 1.0), 4.0);
    bool tilted = SHADED && !inCloud(spot) && (s.rounded || spot.normal != vec3(normalOf(s.face)));
    float footprint = voxelsPerPixel(leg.span);
    float relief = DENOISED && !SPARSE && !tilted && spot.medium == 0u && footprint < RELIEF_FOOTPRINT * float(1u << s.level) ? reliefAt(spot.cell, spot.frac, s.face, s.level) : 0.0;
    key = makeKey(tilted ? TILTED : s.face, tilted ? coarseNormal(spot.normal) : flatPlace(planeOf(s), relief), footprint, split == 0u ? glossClass(spot, s.material) : 0u);
    flags |= SPOT_FOUND | flagsOf(spot);
  }
  places[i] = uvec4(packCell(leg.ray.cell, s.material), floatBitsToUint(leg.span), flags);
  texels[i] = found ? uvec4(0, SHINE ? packDirection(leg.ray.dir) : 0u, packFraction(leg.ray.frac), key | split) : uvec4(forFar, key | split);
  coats[i] = packCoat(found ? leg.carried : vec3(0), leg.gathered);
  if (BACKDROP) behinds[i].fresh = behind;
  float after = (1.0 - before) * luminance(sight.share);
  sight.far = after / max(before / parts + after, 1e-20);
  if (FOG || HAZY) sights[i] = packSight(sight);
  if (SHINE) countRays();
}
