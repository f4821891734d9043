// The material table. render/materials.go writes it. The including kernel defines MATERIALS_BINDING.

struct Material {
  vec3 colour;    // linear
  float emission; // the multiple of the colour that is emitted
  uint finish;    // a byte each: metal, roughness, transparency and coat. 0 is Lambertian.
  float ior;
  uint traits;
  uint current; // of water: see current.glsl
};

const uint TRAIT_SMOOTH = 1u, TRAIT_GRASS = 2u, TRAIT_LEAVES = 4u, TRAIT_WATER = 8u, TRAIT_BLEEDS = 16u, TRAIT_BLENDS = 32u;
const uint TRAIT_VAPOUR = 64u; // it has no surface

// Above those bits are three for its interior, six for how far forward that scatters, and a half for its density.
const int TRAIT_INTERIOR_SHIFT = 7, TRAIT_FORWARD_SHIFT = 10;
const uint ABSORBING = 1u, CLOUD = 2u, LUMINOUS = 3u, UNDER_SURFACE = 4u;

const uint GROUND = 0xffffu;

// Entry 0 is air, and has the look of rock that has not arrived.
layout(std430, binding = MATERIALS_BINDING) readonly buffer Materials { Material materials[]; };

vec3 emitted(uint id) { return materials[id].colour * materials[id].emission; }
bool isTransparent(uint id) { return (materials[id].finish & 0xff0000u) != 0u; }
bool isClear(uint id) { return GLASS && isTransparent(id); }
