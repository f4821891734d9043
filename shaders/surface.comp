#version 460
// Turns each pixel's hit into the spot that is to be lit. Glass and mirrors are followed to the
// rough surface that they show, so that it is lit and denoised like any other.
#include "path.glsl"

layout(std430, binding = 10) readonly buffer Hits { uvec4 hits[]; };
layout(std430, binding = 11) writeonly buffer Places { uvec4 places[]; };
layout(std430, binding = 12) writeonly buffer Texels { uvec4 texels[]; };
layout(std430, binding = 13) writeonly buffer Coats { Coat coats[]; };

// wayInPattern shares the parts of a face among four pixels. The compose pass puts them together again.
uint wayInPattern(ivec2 pixel, bool through, bool rough) {
  uint phase = (uint(pixel.x & 1 | (pixel.y & 1) << 1) ^ push.seed) & 3u;
  if (phase == 0u) return BY_MIRROR;
  if (phase == 3u) return through && rough ? BY_ROUGH : BY_MIRROR;
  return through ? BY_THROUGH : BY_ROUGH;
}

// likeliestWay makes no noise: it follows the part that carries most, which stands in for the others.
uint likeliestWay(inout Leg leg, Lobes l) {
  float mirror = greatest(l.mirror), through = greatest(l.through), rough = greatest(l.diffuse + l.glossy), most = max(rough, max(mirror, through));
  if (most > 0.0) leg.carried *= (mirror + through + rough) / most;
  return most == rough ? BY_ROUGH : most == through ? BY_THROUGH : BY_MIRROR;
}

uint glossClass(Spot s) { return !isGlossy(s) || greatest(s.gloss) < 0.3 || s.alpha > 0.4 ? 0u : s.alpha > 0.15 ? 1u : s.alpha > 0.05 ? 2u : 3u; }

// meet gathers the glow of a face that the eye sees, and decides which way the pixel goes on from it.
uint meet(inout Leg leg, inout uint split, ivec2 pixel, Surface s, Lobes l, bool first) {
  vec3 glow = leg.carried * emitted(s.material);
  bool through = GLASS && l.through != vec3(0), rough = l.diffuse + l.glossy != vec3(0);
  uint way = BY_ROUGH;
  if (SHINE && !DENOISED) {
    way = chooseWay(leg, l, first ? evenChoice(alongCurve(pixel)) : random());
  } else if (SHINE && split == 0u && l.mirror != vec3(0) && (through || rough)) {
    way = wayInPattern(pixel, through, rough);
    split = way << KEY_WAY_SHIFT | (through && rough ? KEY_THREE_WAYS : 0u);
    // Each part will be added to the others, so it takes only its share of what they have in common.
    glow = (glow + leg.gathered) / (through && rough ? 3.0 : 2.0);
    leg.gathered = vec3(0);
  } else if (SHINE) {
    way = likeliestWay(leg, l);
  }
  leg.gathered += glow;
  return way;
}

void main() {
  ivec2 pixel = thisPixel();
  if (!inPicture(pixel)) return;
  int i = indexOf(pixel);
  if (i == 0) queued = 0u;
  seedRandom(uint(i), 1u);
  Leg leg = Leg(rayThrough(pixel, push.jitter), GLASS ? frame.eyeMedium : 0u, vec3(1), vec3(0), 0.0, EYE_CLAIM, false);
  Surface s = unpackSurface(hits[i]);
  uint key = NO_FACE, split = 0u, flags = 0u;
  bool going = true, found = false, followed = false;
  for (int faces = 0; going && faces < (SHINE ? MAX_FACES : 1); faces++) {
    float share;
    followed = SHINE && (faces > 0 || leg.medium != 0u);
    if (followed) s = walkOn(leg, share);
    if (s.kind == SKY) leg.gathered += leg.carried * skySeen(leg.ray.dir);
    going = s.kind == SOLID;
    if (going) {
      Lobes l = arrive(leg, s);
      uint way = meet(leg, split, pixel, s, l, faces == 0);
      found = way == BY_ROUGH, going = !found;
      if (going) turn(leg, s, l, way, !DENOISED);
    }
  }
  if (found) {
    Lobes l = lobesOf(s.material, leg.medium, facing(s.face, leg.ray.dir));
    leg.carried *= l.diffuse + l.glossy;
    Spot spot = spotAt(leg.ray.cell, leg.ray.frac, s.face, leg.medium, leg.ray.dir, l);
    // The headlamp reaches all that the eye sees. Without a shadow it has no noise, and needs no history.
    if (HEADLAMP && !followed) leg.gathered += leg.carried * fromHeadlamp(spot).light;
    key = makeKey(s.face, planeOf(s), voxelsPerPixel(leg.span), glossClass(spot));
    flags = s.face | SPOT_FOUND | leg.medium << SPOT_MEDIUM_SHIFT;
  }
  places[i] = uvec4(packCell(leg.ray.cell, s.material), floatBitsToUint(leg.span), flags | (followed ? SPOT_FOLLOWED : 0u) | (split != 0u ? SPOT_SPLIT : 0u));
  texels[i] = found ? uvec4(packFraction(leg.ray.frac), SHINE ? packDirection(leg.ray.dir) : 0u, 0, key | split) : uvec4(0, 0, 0, key | split);
  coats[i] = packCoat(found ? leg.carried : vec3(0), leg.gathered);
  if (SHINE) countRays();
}
