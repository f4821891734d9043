// A Spot is a point of a rough surface that is being lit. Its light is that of a white surface
// there: the colour is multiplied in elsewhere.

struct Spot {
  ivec3 cell;  // the one in front of the face
  vec3 frac;   // exactly on the face, so no distance is added to escape it
  uint face;   // or IN_CLOUD, and then it has no normal
  vec3 normal;
  uint medium; // the clear material it lies in, or air
  vec3 toEye;
  vec3 gloss;  // the share that is glossy; the rest is diffuse
  float alpha; // in a cloud, how far forward that scatters
  bool leafy;  // the sun may light it from behind
};

Spot spotAt(ivec3 cell, vec3 frac, uint face, uint medium, vec3 dir, Lobes l) {
  return Spot(cell, frac, face, vec3(normalOf(face)), medium, -dir, l.glossy / max(l.diffuse + l.glossy, 1e-9), l.alpha, false);
}

const uint IN_CLOUD = 6u;

Spot spotInCloud(Ray ray, uint cloud) { return Spot(ray.cell, ray.frac, IN_CLOUD, vec3(0), cloud, -ray.dir, vec3(0), forwardOf(cloud), false); }
bool inCloud(Spot s) { return OPTICS && s.face == IN_CLOUD; }

// Inside ice, a straight shadow ray says little of the glow outside, so that is left to the rays that are scattered.
bool inIce(Spot s) { return inCloud(s) && materials[s.medium].ior != 1.0; }

bool isGlossy(Spot s) { return SHINE && s.gloss != vec3(0); }

float facing(uint face, vec3 dir) { return max(abs(dot(vec3(axisOf(face)), dir)), 1e-6); }

// response is the radiance that a unit of irradiance from a direction gives, with a weight for each lobe.
vec3 response(Spot s, vec3 dir, float diffuseWeight, float glossyWeight) {
  if (inCloud(s)) return vec3(diffuseWeight * forwardScatter(-dot(s.toEye, dir), s.alpha));
  float cosine = dot(s.normal, dir);
  if (!(cosine > 1e-6)) return vec3(0);
  vec3 sum = vec3(diffuseWeight * cosine / PI);
  return isGlossy(s) ? mix(sum, vec3(glossyWeight * ggx(s.normal, s.toEye, dir, s.alpha)), s.gloss) : sum;
}

// Between passes a spot lies in two words of four:
//   place: the cell and the material behind the face; the length of the path; the face and the SPOT flags
//   light: its direct light; the direction it is seen in, and then its bounce light; the point in the cell; and its texel's key
// Until the temporal pass, the key's open bits say how much of the direct light's variance is noise.

// Above the point in the cell: the spot's sunlight comes through polished glass, and is left to the caustic pass.
const uint SUN_BENT = 1u << 31;

uint flagsOf(Spot s) { return s.face | (s.medium != 0u ? SPOT_IN_MEDIUM : 0u) | (SHADED && !inCloud(s) ? packNormal(s.normal, 12u) << SPOT_NORMAL_SHIFT : 0u); }

Spot unpackSpot(uvec2 cellAndMaterial, uint flags, vec3 frac, uint direction) {
  ivec3 cell = unpackCell(cellAndMaterial);
  uint face = flags & 7u, id = cellAndMaterial.y >> 16, medium = GLASS && (flags & SPOT_IN_MEDIUM) != 0u ? voxelAt(cell) : 0u;
  vec3 dir = SHINE ? unpackDirection(direction) : vec3(0);
  if (OPTICS && face == IN_CLOUD) return spotInCloud(Ray(cell, frac, dir), medium);
  Spot s = spotAt(cell, frac, face, medium, dir, lobesOf(id, medium, facing(face, dir)));
  if (SHADED) s.normal = unpackNormal(flags >> SPOT_NORMAL_SHIFT, 12u);
  s.leafy = LEAVES && (materials[id].traits & TRAIT_LEAVES) != 0u;
  return s;
}

// frostAt returns the lobes of a pixel's spot, and whether it is on frosted glass. Its light then has what comes through as well.
bool frostAt(Spot s, uint id, out Lobes l) {
  l = lobesOf(id, s.medium, facing(s.face, -s.toEye));
  return !STYLISED && !inCloud(s) && isFrosted(l);
}

// roughShare is the share of a pixel's light that its spot's own lighting gives.
vec3 roughShare(Spot s, uint id) {
  Lobes l;
  return OPTICS && frostAt(s, id, l) ? (l.diffuse + l.glossy) / max(allOf(l), 1e-9) : vec3(1);
}
