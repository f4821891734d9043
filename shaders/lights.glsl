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
  uint count;   // of those, under a byte for its lift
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
  if ((OPTICS || CAUSTICS) && normal == vec3(0)) return power / squared;
  return power / squared * clamp((dot(normal, offset) + radius) * inversesqrt(squared), BEHIND, 1.0);
}

float worthOf(uvec4 branch, Spot s) {
  return worth(vec3(unpackCell(branch.xy) - s.cell) - s.frac, float(branch.y >> 16), uintBitsToFloat(branch.z), s.normal);
}

// nearWorth all but leaves a branch's power out of its worth.
float nearWorth(uvec4 branch, float worth) { return worth * pow(max(uintBitsToFloat(branch.z), 1e-20), -0.75); }

// pickLight descends the tree, and then weighs the clusters of the chunk it ends in. The tree cannot tell what is hidden, so a bright
// light beyond the rock may take nearly every pick from those in the room. A caller hedges against that by making a share of its
// picks near ones, which go by distance and hardly by power. Both sorts are weighed by their mixed chance, which is lift times the usual one.
Pick pickLight(Spot s, float u, float hedge, bool near, out float lift) {
  lift = 1.0;
  uint link = frame.lightRoot;
  if (link == 0u) return Pick(0u, 0u, 0u, 0.0);
  vec2 chances = vec2(1); // of a usual pick, and of a near one
  uvec4 leaf = uvec4(0, 0xffff0000u, 0, 0);
  while (link < LINK_LEAF) {
    uvec4 a = lightTable[link], b = lightTable[link + 1u];
    vec2 first = vec2(worthOf(a, s)), second = vec2(worthOf(b, s));
    if (hedge > 0.0) first.y = nearWorth(a, first.x), second.y = nearWorth(b, second.x);
    vec2 shares = clamp(first / max(first + second, 1e-30), 1e-4, 1.0 - 1e-4);
    float share = near ? shares.y : shares.x;
    bool low = u < share;
    u = low ? u / share : (u - share) / (1.0 - share);
    chances *= low ? shares : 1.0 - shares;
    leaf = low ? a : b, link = leaf.w;
    if ((near ? chances.y : chances.x) < 1.0 / 1024.0) u = random(); // its digits are used up
  }
  float chance = hedge > 0.0 ? mix(chances.x, chances.y, hedge) : chances.x;
  if (hedge > 0.0) lift = chance / max(chances.x, 1e-30);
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

// A picture hedges only if some lamp far outshines the other lights, as the table's first word says.
Pick pickLight(Spot s, float u) {
  float hedge = LAMPS ? uintBitsToFloat(lightTable[0].x) : 0.0, lift;
  bool near = LAMPS && u < hedge;
  Pick pick = pickLight(s, near ? u / hedge : (u - hedge) / (1.0 - hedge), hedge, near, lift);
  if (LAMPS) pick.count |= uint(clamp(8.0 * log2(lift), 0.0, 255.0)) << 24;
  return pick;
}

// liftOf is how much a reservoir must favour a pick, if the hedge is not to be undone there.
float liftOf(Pick pick) { return LAMPS ? exp2(float(pick.count >> 24) / 8.0) : 1.0; }

// nearShare is the share of a glowing face's light that is left to the rays that happen to hit it.
// Those do better than the tree within a chunk's near distance, where its clusters look large.
float nearShare(float squaredDistance, float near) {
  float ratio = squaredDistance / near / near;
  return 1.0 / (1.0 + ratio * ratio);
}

// nearOf returns the near distance of the chunk that a walk ended in. It is vast for one that the tree lacks.
float nearOf(Walk w) { return uintBitsToFloat(lightTable[poolWord(blockOf(w.entry) + LIGHT_SLOT_WORD)].w); }

Shadow fromFaces(Pick pick, Spot s) {
  if (inIce(s)) return NO_LIGHT;
  uvec4 chunk = lightTable[pick.link & LINK_INDEX];
  uint index, rest, count = LAMPS ? pick.count & 0xffffffu : pick.count;
  umulExtended(randomWord(), count, index, rest);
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
  return Shadow(light * (there * width * width * float(count) * pick.weight / squared), dir, squared * inverse * (1.0 - 1e-6) - SHADOW_MARGIN);
}

const uint DISC = 2u;

// A spot nearer to an area than so many times its half sides chooses a point of it by the angle that it fills.
const float NEAR_AREA = 4.0;

// fromArea chooses a point of a rectangle or a disc whose middle lies at an offset, in the part of it whose beam can reach the spot.
// A glossy spot sees little of a large one, so a share of its points are where its own reflections land.
Shadow fromArea(Pick pick, Spot s, vec3 offset, uint shape) {
  uint at = pick.link & LINK_INDEX;
  vec4 radiance = uintBitsToFloat(lightTable[at + 1u]), aim = uintBitsToFloat(lightTable[at + 2u]), across = uintBitsToFloat(lightTable[at + 3u]);
  mat3 axes = mat3(across.xyz, cross(aim.xyz, across.xyz), -aim.xyz);
  // From here on the spot is the origin, and the area lies above it.
  vec3 middle = offset * axes;
  vec2 halves = vec2(across.w, aim.w), u = randomPair();
  float height = max(middle.z, 1e-4), cone = height / radiance.w;
#ifdef IN_AIR
  const bool near = false; // the point in the air is chosen by the angle instead
  const float byLobe = 0.0;
  const bool lands = false;
  const vec2 landed = vec2(0);
#else
  float byLobe = isGlossy(s) ? 0.5 * sqrt(greatest(s.gloss)) : 0.0;
  bool lands = isGlossy(s) && random() < byLobe;
  vec3 reflected = lands ? reflect(-s.toEye, facetSeen(s.normal, s.toEye, s.alpha, u)) * axes : vec3(0, 0, 1);
  vec2 landed = reflected.z > 1e-6 ? reflected.xy * (height / reflected.z) : vec2(1e9);
  bool near = length(middle) < NEAR_AREA * (halves.x + halves.y);
#endif
  vec2 xs = clamp(vec2(-cone, cone), middle.x - halves.x, middle.x + halves.x);
  float x = lands ? clamp(landed.x, xs.x, xs.y) : mix(xs.x, xs.y, u.x), area = xs.y - xs.x;
  if (near) {
    float away = length(vec2(height, max(abs(middle.y) - halves.y, 0.0)));
    vec2 angles = atan(xs / away);
    x = lands ? x : clamp(away * tan(mix(angles.x, angles.y, u.x)), xs.x, xs.y), area = (angles.y - angles.x) * (away + x * x / away);
  }
  if (shape == DISC) halves.y = sqrt(max(halves.x * halves.x - (x - middle.x) * (x - middle.x), 0.0));
  cone = sqrt(max(cone * cone - x * x, 0.0));
  vec2 ys = clamp(vec2(-cone, cone), middle.y - halves.y, middle.y + halves.y);
  float y = lands ? clamp(landed.y, ys.x, ys.y) : mix(ys.x, ys.y, u.y), line = x * x + height * height;
  float solidAngle = area * (ys.y - ys.x) * height * pow(line + y * y, -1.5);
  if (near) {
    vec2 sines = ys * inversesqrt(ys * ys + line);
    float sine = mix(sines.x, sines.y, u.y);
    y = lands ? y : clamp(sine * sqrt(line / max(1.0 - sine * sine, 1e-12)), ys.x, ys.y), solidAngle = area * (sines.y - sines.x) * height / line;
  }
  float beam = middle.z < height || lands && landed != vec2(x, y) ? 0.0 : max(1.0 - length(vec2(x, y)) / height * radiance.w, 0.0);
  offset = axes * vec3(x, y, middle.z) + 1e-7;
  vec3 dir = normalize(offset);
  solidAngle = max(solidAngle, 0.0);
  if (SHINE && byLobe > 0.0) solidAngle /= mix(1.0, solidAngle * chanceOfReflection(s.normal, s.toEye, dir, s.alpha), byLobe);
  return Shadow(radiance.rgb * (beam * solidAngle * pick.weight) * response(s, dir, 1.0, 1.0), dir, length(offset) * (1.0 - min(SHADOW_MARGIN / height, 0.5)));
}

vec3 toLamp(Pick pick, Spot s) {
  uvec4 place = lightTable[pick.link & LINK_INDEX];
  return vec3(unpackCell(place.xy) - s.cell) + unpackFraction(place.z) - s.frac + 1e-6;
}

Shadow fromLamp(Pick pick, Spot s) {
  uint at = pick.link & LINK_INDEX;
  uvec4 place = lightTable[at];
  vec4 intensity = uintBitsToFloat(lightTable[at + 1u]), beam = uintBitsToFloat(lightTable[at + 2u]);
  float radius = uintBitsToFloat(place.w);
  vec3 offset = toLamp(pick, s), centre = normalize(offset);
  if (AREAS && place.y >> 16 != 0u) return fromArea(pick, s, offset, place.y >> 16);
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
  float weight = strengthOf(candidate.light) * favour * sqrt(liftOf(pick));
  r.total += weight;
  bool kept = random() * r.total < weight;
  if (kept) r.kept = Shadow(candidate.light / weight, candidate.dir, candidate.reach);
  return kept;
}

// With no tally to say what is hidden, a pick needs its whole lift.
void offer(inout Reservoir r, Pick pick, Spot s) { offer(r, pick, s, sqrt(liftOf(pick))); }

Shadow drawFrom(Reservoir r, uint offers) {
  float light = r.total / float(offers);
  return Shadow(r.kept.light * (light * spared(light, luck.y)), r.kept.dir, r.kept.reach);
}

vec3 towardsSun(vec2 u) { return normalize(basisOf(frame.sky.sunDir) * vec3(onDisc(u) * frame.sky.sunRadius, 1)); }

Shadow fromSun(Spot s, vec2 u) {
  vec3 dir = towardsSun(u);
  return Shadow(sunLightAt(s.cell) * pastSkyline(s.cell) * response(s, dir, 1.0, 1.0), dir, FAR);
}

Shadow fromHeadlamp(Spot s) {
  vec3 offset = vec3(push.eyeCell - s.cell) + push.eyeFrac - s.frac;
  float squared = max(dot(offset, offset), 1e-12), soft = HEADLAMP_SOFTNESS * HEADLAMP_SOFTNESS;
  vec3 dir = offset * inversesqrt(squared);
  float beam = smoothstep(frame.lampCos, mix(frame.lampCos, 1.0, 0.75), -dot(dir, frame.gaze));
  vec3 root = unpackUnorm4x8(frame.lampColour).rgb;
  return Shadow(root * root * (frame.lamp * beam * soft / (squared + soft)) * response(s, dir, 1.0, 1.0), dir, sqrt(squared));
}
