// Choosing a light for a spot. render/internal/mirror/tree.go describes the tree. Every light
// keeps a chance above zero at every spot, so any spot may use a choice that was made for another.

layout(std430, binding = 8) readonly buffer Lights { uvec4 lightTable[]; };

#ifdef IN_AIR
#include "air_lights.glsl"
#endif

const uint LINK_LEAF = 1u << 31, LINK_LAMP = 1u << 30, LINK_INDEX = LINK_LAMP - 1u;

// Voxels. A shadow ray stops this far short of its light, well above float32's error at 1,000.
const float SHADOW_MARGIN = 0.004;

// The chance left to a light that lies wholly behind the spot, against one straight ahead.
const float BEHIND = 0.01;

// Voxels. Within this distance the headlamp stops getting brighter, so that a
// wall at arm's length does not burn out while the far one stays dark.
const float HEADLAMP_SOFTNESS = 60.0;

// A Shadow is light that arrives if nothing is in its way.
struct Shadow {
  vec3 light;
  vec3 dir;
  float reach;
};

const Shadow NO_LIGHT = Shadow(vec3(0), vec3(0, 0, 1), 0.0);

// A Pick is a cluster of glowing faces, or a lamp.
struct Pick {
  uint link;    // to its chunk's record, or the lamp's
  uint faces;   // their address in the pool
  uint count;
  float weight; // one over its chance
};

// Light below this radiance is too faint to matter at the spot, as a far torch is by day. It is mostly dropped,
// and now and then made up for. A whole workgroup has the same luck, since only that saves any time.
float faint = 0.0;
vec2 luck = vec2(0);

// The share of the light that a pixel had in the last frame which counts as faint.
const float FAINT_SHARE = 0.08;

void setFaint(uvec4 pastTexel) {
  Light past = unpackTexel(pastTexel);
  if (push.memory > 0.0) faint = FAINT_SHARE * strengthOf(past.direct + past.bounce);
  uint hash = pcg(gl_WorkGroupID.x * 747796405u + pcg((gl_WorkGroupID.y * 8u + push.firstRow) * 277803737u + push.seed * 2891336453u));
  luck = vec2(unit(hash), unit(pcg(hash * 747796405u)));
}

// spared returns what a light must be multiplied by after the draw: 0 if it is dropped.
float spared(float light, float draw) { return light >= faint ? 1.0 : draw * faint < light ? faint / light : 0.0; }

// worth estimates the light of a ball of emitters.
float worth(vec3 offset, float radius, float power, vec3 normal) {
#ifdef IN_AIR
  return worthAlong(offset, radius, power, normal);
#endif
  float squared = dot(offset, offset) + 0.3 * radius * radius;
  return power / squared * clamp((dot(normal, offset) + radius) * inversesqrt(squared), BEHIND, 1.0);
}

float worthOf(uvec4 branch, Spot s) {
  return worth(vec3(unpackCell(branch.xy) - s.cell) - s.frac, float(branch.y >> 16), uintBitsToFloat(branch.z), s.normal);
}

// pickLight descends the tree, and then weighs the clusters of the chunk it ends in.
Pick pickLight(Spot s, float u) {
  uint link = frame.lightRoot;
  if (link == 0u) return Pick(0u, 0u, 0u, 0.0);
  float chance = 1.0;
  uvec4 leaf = uvec4(0, 0xffff0000u, 0, 0);
  while (link < LINK_LEAF) {
    uvec4 a = lightTable[link], b = lightTable[link + 1u];
    float first = worthOf(a, s), share = clamp(first / max(first + worthOf(b, s), 1e-30), 1e-4, 1.0 - 1e-4);
    bool low = u < share;
    u = low ? u / share : (u - share) / (1.0 - share);
    chance *= low ? share : 1.0 - share;
    leaf = low ? a : b, link = leaf.w;
    if (chance < 1.0 / 1024.0) u = random(); // its digits are used up
  }
  Pick pick = Pick(link, 0u, 1u, 1.0 / chance);
  // Close to a chunk, its ball says little of its light.
  if (distance(vec3(unpackCell(leaf.xy)), vec3(s.cell)) > 2.0 * float(leaf.y >> 16)) pick.weight *= spared(worthOf(leaf, s) / (PI * chance), luck.x);
  if (pick.weight == 0.0 || LAMPS && (link & LINK_LAMP) != 0u) return pick;

  uvec4 chunk = lightTable[link & LINK_INDEX];
  uint level = chunk.y >> 16 & 7u, clusters = chunk.y >> 19, start = 0u;
  vec3 corner = (vec3(unpackCell(chunk.xy) - s.cell) - s.frac) / float(1u << level);
  float total = 0.0, chosen = 1.0;
  for (uint i = 0u; i < clusters; i++) {
    uint at = chunk.z + 3u * i, ball = poolWord(at), end = poolWord(at + 2u);
    vec4 halves = vec4(uvec4(ball, ball >> 8, ball >> 16, ball >> 24) & 255u) * 0.5;
    float weight = max(worth(corner + halves.xyz, halves.w, uintBitsToFloat(poolWord(at + 1u)), s.normal), 1e-25);
    total += weight;
    if (random() * total < weight) pick.faces = chunk.z + 3u * clusters + start, pick.count = end - start, chosen = weight;
    start = end;
  }
  pick.weight *= total / chosen;
  return pick;
}

// nearShare is the share of a glowing face's light that is left to the rays that happen to hit it.
// Those do better than the tree within a chunk's near distance, where its clusters look large.
float nearShare(float squaredDistance, float near) {
  float ratio = squaredDistance / near / near;
  return 1.0 / (1.0 + ratio * ratio);
}

// nearOf returns the near distance of the chunk that a walk ended in. It is vast for one that the tree lacks.
float nearOf(Walk w) { return uintBitsToFloat(lightTable[poolWord(blockOf(w.entry) + LIGHT_SLOT_WORD)].w); }

Shadow fromFaces(Pick pick, Spot s) {
  uvec4 chunk = lightTable[pick.link & LINK_INDEX];
  uint index, rest;
  umulExtended(randomWord(), pick.count, index, rest);
  uint place = poolWord(pick.faces + index), level = chunk.y >> 16 & 7u, face = place >> 18 & 7u;
  ivec3 cell = unpackCell(chunk.xy) + (ivec3(uvec3(place, place >> 6, place >> 12) & 63u) << level);
  uint bits = randomWord();
  vec2 uv = vec2(unit(bits), unit(bits << 16));
  float side = float(1u - (face & 1u)), width = float(1u << level);
  vec3 offset = vec3(cell - s.cell) + (face < 2u ? vec3(side, uv) : face < 4u ? vec3(uv.x, side, uv.y) : vec3(uv, side)) * width - s.frac;

  float squared = max(dot(offset, offset), 1e-12), inverse = inversesqrt(squared);
  vec3 dir = offset * inverse;
  float there = max(-dot(vec3(normalOf(face)), dir), 0.0), near = uintBitsToFloat(chunk.w);
  vec3 light = emitted(poolWord(chunk.z - 1u - (place >> 21))) * response(s, dir, 1.0 - nearShare(squared, near), 1.0 - nearShare(squared, near * lobeReach(s.alpha)));
  return Shadow(light * (there * width * width * float(pick.count) * pick.weight / squared), dir, squared * inverse * (1.0 - 1e-6) - SHADOW_MARGIN);
}

Shadow fromLamp(Pick pick, Spot s) {
  uint at = pick.link & LINK_INDEX;
  uvec4 place = lightTable[at];
  vec4 intensity = uintBitsToFloat(lightTable[at + 1u]), beam = uintBitsToFloat(lightTable[at + 2u]);
  float radius = uintBitsToFloat(place.w);
  vec3 offset = vec3(unpackCell(place.xy) - s.cell) + unpackFraction(place.z) - s.frac + 1e-6, centre = normalize(offset);
  float light = smoothstep(intensity.w, beam.w, -dot(centre, beam.xyz)) * pick.weight / max(dot(offset, offset), radius * radius + 0.01);
  offset += basisOf(centre) * vec3(onDisc(randomPair()) * radius, 0);
  vec3 dir = normalize(offset);
  return Shadow(intensity.rgb * light * response(s, dir, 1.0, 1.0), dir, length(offset) - SHADOW_MARGIN);
}

// A Reservoir keeps one of the lights offered to it, each by the light it would give.
struct Reservoir {
  Shadow kept; // over its weight
  float total;
};

const Reservoir EMPTY_RESERVOIR = Reservoir(NO_LIGHT, 0.0);

// offer reports whether the light is kept. Its chance goes by its favour too, which may be anything above 0.
bool offer(inout Reservoir r, Pick pick, Spot s, float favour) {
  if (pick.weight == 0.0) return false;
  Shadow candidate = LAMPS && (pick.link & LINK_LAMP) != 0u ? fromLamp(pick, s) : fromFaces(pick, s);
  float weight = strengthOf(candidate.light) * favour;
  r.total += weight;
  bool kept = random() * r.total < weight;
  if (kept) r.kept = Shadow(candidate.light / weight, candidate.dir, candidate.reach);
  return kept;
}

void offer(inout Reservoir r, Pick pick, Spot s) { offer(r, pick, s, 1.0); }

Shadow drawFrom(Reservoir r, uint offers) {
  float light = r.total / float(offers);
  return Shadow(r.kept.light * (light * spared(light, luck.y)), r.kept.dir, r.kept.reach);
}

Shadow fromSun(Spot s, vec2 u) {
  vec3 dir = normalize(basisOf(frame.sky.sunDir) * vec3(onDisc(u) * frame.sky.sunRadius, 1));
  return Shadow(sunLightAt(s.cell) * response(s, dir, 1.0, 1.0), dir, FAR);
}

Shadow fromHeadlamp(Spot s) {
  vec3 offset = vec3(push.eyeCell - s.cell) + push.eyeFrac - s.frac;
  float squared = max(dot(offset, offset), 1e-12), soft = HEADLAMP_SOFTNESS * HEADLAMP_SOFTNESS;
  vec3 dir = offset * inversesqrt(squared);
  float beam = smoothstep(frame.lampCos, mix(frame.lampCos, 1.0, 0.75), -dot(dir, frame.gaze));
  return Shadow(vec3(1.0, 0.95, 0.88) * (frame.lamp * beam * soft / (squared + soft)) * response(s, dir, 1.0, 1.0), dir, sqrt(squared));
}
