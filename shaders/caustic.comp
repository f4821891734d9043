#version 460
// Adds the light of the sun and of lamps that comes by way of what is polished. Every face lies along an axis, so sunlight
// leaves any number of them in one of a few directions, and each is followed back with no search. A lamp is found by its image.
#define MAY_BE_FLEXIBLE
#include "path.glsl"
#define NEWS_BINDING 12
#include "sparse.glsl"

layout(std430, binding = 10) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = 11) buffer Texels { uvec4 texels[]; };

// The least cosine between a way that has been followed back and the sun's. Its signs must be the same too, as a way is near its own reverse along an axis that it hardly follows.
const float AT_THE_SUN = 0.99999;

// sunAlong follows a leg back, off the faces that turn it towards the sun and through the others. It returns what arrives.
vec3 sunAlong(Leg leg, vec3 sun, float footprint) {
  bool going = true, arrived = false;
  Ray water = leg.ray;
  float lever = 0.0, toWater = 0.0;
  for (int faces = 0; going && faces < MAX_FACES; faces++) {
    float share;
    Surface s = walkOn(leg, share);
    leg.carried *= passing(leg.medium, s.distance);
    arrived = s.kind == SKY, going = s.kind == SOLID;
    if (going) {
      arrive(leg, s);
      vec3 normal = vec3(normalOf(s.face));
      Lobes l = lobesOf(s.material, leg.medium, facing(s.face, leg.ray.dir));
      bool wet = isWater(s.material == 0u ? leg.medium : s.material), polished = l.alpha == 0.0 && !(ROUND && wet);
      // Glass may turn it here or at its far side. Water has none.
      float chance = !polished || l.mirror == vec3(0) ? 0.0 : l.through == vec3(0) ? 1.0 : dot(sun, normal) < 0.0 ? 0.0 : isWater(s.material) ? 1.0 : 0.5;
      bool reflects = random() < chance;
      if (!polished) l.eta = 1.0; // as a shadow ray has it
      if (!ROUND && wet && s.face >= 4u && lever == 0.0) water = leg.ray, toWater = leg.span, lever = leverOf(reflects ? -1.0 : l.eta, leg.span, FAR, leg.ray.dir);
      turnOn(leg, s, l, reflects ? BY_MIRROR : BY_THROUGH, normal, normal);
      leg.carried *= reflects ? 1.0 / chance : l.eta * l.eta / (1.0 - chance); // power, unlike radiance, does not go by the index
      going = leg.carried != vec3(0);
    }
  }
  if (!arrived || dot(leg.ray.dir, sun) < AT_THE_SUN || lessThan(leg.ray.dir, vec3(0)) != lessThan(sun, vec3(0))) return vec3(0);
  if (WATER && lever != 0.0) meetWind(water, 0u);
  return leg.carried * (WATER && lever != 0.0 ? focusing(water.cell, water.frac, lever, max(0.5 * frame.sky.sunRadius * toWater, 0.3 * footprint)) : 1.0);
}

// sunCaustics tries each way. Its lowest three bits say along which axes it is reversed. Inside glass, the rest is the axis that it came in by.
vec3 sunCaustics(Spot s, vec2 u, bool bent, float footprint) {
  vec3 sun = towardsSun(u), sum = vec3(0);
  sun = mix(sun, vec3(1e-9), equal(sun, vec3(0)));
  float index = bends(s.medium) ? materials[s.medium].ior : 1.0;
  bool standing = frame.studio.standingMirrors != 0u;
  [[dont_unroll]] for (uint way = bent ? 0u : 1u; way < (!standing ? 2u : index > 1.0 ? 24u : 8u); way++) {
    vec3 dir = mix(sun, -sun, notEqual(way & uvec3(4, 2, 1), uvec3(0))), axis = vec3(axisOf(4u - (way >> 3 << 1)));
    float outside = abs(dot(dir, axis)), inside = sqrt(index * index - 1.0 + outside * outside) / index;
    dir = mix(dir / index, sign(dir) * inside, axis);
    // A beam is as much wider inside as it is steeper.
    vec3 light = sunLightAt(s.cell) * pastSkyline(s.cell) * response(s, dir, 1.0, 1.0) * outside / max(inside, 1e-9);
    if (light != vec3(0)) sum += sunAlong(Leg(Ray(s.cell, s.frac, dir), s.medium, light, vec3(0), 0.0, 1.0, false), sun, footprint);
  }
  return sum;
}

// Rays that look for the plane of a lamp's mirror. The first goes straight at it from beside the lamp, and the second at the image that this gives.
const int PROBES = 2;

// lampCaustic returns a lamp's light by way of a mirror that has a face.
vec3 lampCaustic(Spot s, Pick pick, uint face, float footprint) {
  vec3 normal = vec3(normalOf(face)), lamp = toLamp(pick, s);
  Leg leg = Leg(Ray(s.cell, s.frac, -normal), 0u, vec3(1), vec3(0), 0.0, 1.0, false);
  moveBy(leg.ray, lamp * (dot(lamp, normal) < 0.0 ? 0.85 : 0.15));
  float rise = 0.0; // of the spot over the plane
  Shadow image = NO_LIGHT;
  Surface met;
  bool going = true;
  [[dont_unroll]] for (int n = 0; going && n <= PROBES; n++) {
    if (n > 0) leg.ray = Ray(s.cell, s.frac, normalize(reflect(lamp, normal) - 2.0 * rise * normal));
    if (n == PROBES) {
      // The lamp lights the spot's image as its own image would the spot.
      Spot mirrored = s;
      mirrored.cell -= ivec3(round(normal * (2.0 * rise) + vec3(axisOf(face)) * (1.0 - 2.0 * s.frac)));
      mirrored.frac = mix(s.frac, 1.0 - s.frac, bvec3(axisOf(face))), mirrored.normal = reflect(s.normal, normal), mirrored.toEye = reflect(s.toEye, normal);
      image = fromLamp(pick, mirrored);
      leg.ray.dir = reflect(image.dir, normal);
    }
    float share;
    met = walkOn(leg, share);
    float found = dot(vec3(s.cell - met.cell) + s.frac, normal) - float(1u - (face & 1u));
    going = met.kind == SOLID && (n < PROBES || met.face == face && abs(found - rise) < 0.5);
    rise = found;
  }
  if (!going || met.distance >= image.reach || ROUND && isWater(met.material)) return vec3(0);
  arrive(leg, met);
  Lobes l = lobesOf(met.material, 0u, facing(face, leg.ray.dir));
  Spot there = spotAt(leg.ray.cell, leg.ray.frac, face, 0u, leg.ray.dir, l);
  vec3 light = arriving(there, Shadow(l.alpha == 0.0 ? image.light * l.mirror : vec3(0), image.dir, image.reach - met.distance), false, false);
  if (!isWater(met.material) || face != 4u || light == vec3(0)) return light;
  meetWind(leg.ray, 0u);
  return light * focusing(there.cell, there.frac, leverOf(-1.0, met.distance, image.reach - met.distance, image.dir), 0.3 * footprint);
}

// lampCaustics tries level mirrors every time, and one of the other five faces by chance.
vec3 lampCaustics(Spot s, float footprint) {
  Spot anyWay = s;
  anyWay.normal = vec3(0);
  Pick pick = pickLight(anyWay, random());
  uint other = (5u + uint(random() * 5.0)) % 6u;
  vec3 sum = vec3(0);
  [[dont_unroll]] for (uint n = 0u; pick.weight > 0.0 && (pick.link & LINK_LAMP) != 0u && n <= frame.studio.standingMirrors; n++) {
    uint face = n == 0u ? 4u : other;
    if (dot(s.normal, vec3(normalOf(face))) < 0.99) sum += lampCaustic(s, pick, face, footprint) * (n == 0u ? 1.0 : 5.0);
  }
  return sum;
}

void main() {
  int round = thisRound();
  ivec2 pixel = litPixel(thisPixel(), round);
  if (!inPicture(thisPixel() * push.sparse) || !inPicture(pixel) || round >= roundsAt(pixel).x) return;
  int i = indexOf(pixel);
  uvec4 place = places[i], texel = texels[i];
  if ((place.w & SPOT_FOUND) == 0u) return;
  seedRandom(uint(i), 9u);
  hopeful = isOutdoors(push.seed);
  Spot spot = unpackSpot(place.xy, place.w, unpackFraction(texel.z), texel.y);
  float footprint = voxelsPerPixel(uintBitsToFloat(place.z));
  vec3 light = vec3(0);
  // The direct pass took the same point of the sun.
  if (SUN) light += sunCaustics(spot, evenPair(alongCurve(thisPixel(), round)).yx, texel.z >= SUN_BENT, footprint);
  if (LAMPS && spot.medium == 0u) light += lampCaustics(spot, footprint);
  if (light != vec3(0)) texels[i].x = packShared(unpackShared(texel.x) + light * roughShare(spot, place.y >> 16), random());
  countRays();
}
