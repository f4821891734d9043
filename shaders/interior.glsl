// What light meets inside a clear material.

// The radiance of a luminous interior that is too thick to see through, as a multiple of its colour.
const float LUMINANCE_INSIDE = 4.0;

float densityOf(uint id) { return unpackHalf2x16(materials[id].traits).y; }
float forwardOf(uint id) { return float(bitfieldExtract(int(materials[id].traits), TRAIT_FORWARD_SHIFT, 6)) / 31.0; }
uint interiorOf(uint id) { return OPTICS || SUBSURFACE ? materials[id].traits >> TRAIT_INTERIOR_SHIFT & 7u : 0u; }
bool isCloud(uint id) { return OPTICS && interiorOf(id) == CLOUD; }

// passing is the share of each channel that crosses so many voxels of a medium, by Beer and Lambert's law.
vec3 passing(uint medium, float voxels) {
  vec3 colour = materials[medium].colour;
  if (isWater(medium)) return pow(max(colour, 1e-3), vec3(voxels / frame.finish.waterDepth));
  if (OPTICS && interiorOf(medium) != 0u) return exp(min(voxels, 1e4) * densityOf(medium) * (interiorOf(medium) == ABSORBING ? log(max(colour, 1e-3)) : vec3(-1)));
  if (!LEAVES || (materials[medium].traits & TRAIT_LEAVES) == 0u) return vec3(1);
  // Light that has been through a leaf has its colour, deepened, however thin the corner that it crossed.
  return colour / max(greatest(colour), 1e-3) * pow(frame.finish.leafLight, max(voxels, 0.6));
}

// glowInside is what a medium adds, given the share that passes it.
vec3 glowInside(uint medium, vec3 passed) {
  return OPTICS && interiorOf(medium) == LUMINOUS ? LUMINANCE_INSIDE * materials[medium].colour * (1.0 - passed) : vec3(0);
}

// freeWay is how far light goes before it is scattered, for a number from 0 to 1.
float freeWay(uint medium, float u) { return -log(max(1.0 - u, 1e-9)) / densityOf(medium); }

// scatteredBy picks a direction by Henyey and Greenstein's phase function.
vec3 scatteredBy(float forward, vec3 dir, vec2 u) {
  float ratio = (1.0 - forward * forward) / (1.0 - forward + 2.0 * forward * u.x);
  float cosine = abs(forward) < 0.01 ? 2.0 * u.x - 1.0 : clamp((1.0 + forward * forward - ratio * ratio) / (2.0 * forward), -1.0, 1.0);
  return basisOf(dir) * vec3(onDisc(vec2(1.0 - cosine * cosine, u.y)), cosine);
}
