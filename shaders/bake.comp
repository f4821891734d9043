#version 460
// Adds one sample of the light at each probe that the CPU lists. It is the plain integrator, with no cache.
#include "path.glsl"

struct Probe { ivec4 cell; vec4 frac, normal; };

layout(std430, binding = 10) readonly buffer Probes { Probe probes[]; };
// Direct and then bounced light. The fourth number adds the luminance of even samples, and takes away that of odd ones.
layout(std430, binding = 11) buffer Sums { vec4 sums[]; };

// A probe stands for a whole face, so it can afford more lights to choose from than a pixel.
const uint FIRST_OFFERS = 4u, LATER_OFFERS = 2u;

// A path that carries less than this may be ended, and the survivors made up for it.
const float ROULETTE = 0.4;

void main() {
  int i = indexOf(thisPixel());
  if (!inPicture(thisPixel()) || i >= push.traced.x) return;
  seedRandom(uint(i), 6u);
  Probe p = probes[i];
  uint medium = GLASS ? voxelAt(p.cell.xyz) : 0u, along = pcg(uint(i) * 2891336453u + 1u);
  Spot spot = Spot(p.cell.xyz, p.frac.xyz, dominantFace(p.normal.xyz), p.normal.xyz, medium, p.normal.xyz, vec3(0), 0.0, false);
  vec3 direct = vec3(0), bounced = vec3(0), carried = vec3(1);
  bool going = true;
  for (uint bounce = 0u; going; bounce++) {
    bool first = bounce == 0u;
    uint offers = first ? FIRST_OFFERS : LATER_OFFERS, material;
    Reservoir reservoir = EMPTY_RESERVOIR;
    // The last pick is a near one. It has a shadow ray of its own, since in the reservoir a hidden light would outweigh it.
    Shadow usual = NO_LIGHT;
    for (uint n = 0u; LIGHTS && n <= offers; n++) {
      if (n == offers) usual = drawFrom(reservoir, offers + 1u), reservoir = EMPTY_RESERVOIR;
      float lift;
      offer(reservoir, pickLight(spot, first && n == offers ? evenNumber(along) : random(), 1.0 / float(offers + 1u), n == offers, lift), spot);
    }
    vec3 light = LIGHTS ? arriving(spot, drawFrom(reservoir, offers + 1u), LAMPS, false) : vec3(0);
    light = carried * (light + directLight(spot, usual, first ? evenPair(along).yx : randomPair(), false));
    if (first) direct = light;
    else bounced += light;
    Leg leg = scatter(spot, first ? evenPair(pcg(along)) : randomPair());
    bool goesOn = travel(leg, spot, material);
    bounced += carried * leg.gathered;
    carried *= leg.carried;
    float survival = first ? sign(greatest(carried)) : min(greatest(carried) / ROULETTE, 1.0);
    going = goesOn && bounce < frame.bounces && random() < survival;
    carried /= max(survival, 1e-9);
  }
  float side = (push.samples & 1u) == 0u ? 1.0 : -1.0;
  bool fresh = push.samples == 0u;
  sums[2 * i] = (fresh ? vec4(0) : sums[2 * i]) + vec4(direct, side * luminance(direct));
  sums[2 * i + 1] = (fresh ? vec4(0) : sums[2 * i + 1]) + vec4(bounced, side * luminance(bounced));
}
