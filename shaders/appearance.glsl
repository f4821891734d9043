// What the look does to the surface that a pixel shows: blended borders, variation, texture, bevels and tufts.
#include "textures.glsl"
#include "wind.glsl"

struct Appearance {
  uint material;
  vec3 tint; // on the material's colour
  vec3 normal;
};

uint hashOf(ivec3 p) { return pcg(uint(p.x) * 747796405u + pcg(uint(p.y) * 2891336453u + pcg(uint(p.z) * 277803737u + 1u))); }
vec3 threeOf(uint hash) { return unpackUnorm4x8(hash).xyz * 2.0 - 1.0; }

float valueNoise(ivec3 cell, vec3 offset) {
  vec3 f = smoothstep(0.0, 1.0, fract(offset));
  float sum = 0.0;
  for (int n = 0; n < 8; n++) {
    ivec3 corner = ivec3(n, n >> 1, n >> 2) & 1;
    vec3 near = mix(1.0 - f, f, vec3(corner));
    sum += near.x * near.y * near.z * unit(hashOf(cell + ivec3(floor(offset)) + corner));
  }
  return sum;
}

// Materials that share the look's texture each have their own part of its heights. One with no texture has a noise.
float heightOf(uint id, ivec3 cell, vec3 frac, uint face, float footprint) {
  if (TEXTURED) {
    TextureRow t = textureOf(id);
    if (t.period != 0) return patternAlong(t, face, onTexture(t, cell, frac) + (t.repeats == 1 ? threeOf(pcg(id * 747796405u)) : vec3(0)), footprint).height;
  }
  return valueNoise((cell + frame.origin) * 2 + int(id) * 977, frac * 2.0);
}

#include "borders.glsl"

// bevelled tilts a face's normal near its edges.
vec3 bevelled(Surface s, vec3 frac, float footprint) {
  vec3 normal = vec3(normalOf(s.face)), away = min(frac, 1.0 - frac), tilt = vec3(0);
  for (int axis = 0; axis < 3; axis++) {
    if (axis == int(s.face >> 1) || away[axis] >= frame.finish.bevel) continue;
    ivec3 step = axisOf(uint(axis) << 1) * (frac[axis] < 0.5 ? -1 : 1);
    if (frame.finish.bevelsAll != 0u || voxelAt(s.cell + step) == 0u) tilt += vec3(step) * (1.0 - away[axis] / frame.finish.bevel);
  }
  // Narrower than a pixel, it would only add noise.
  return normalize(normal + tilt * smoothstep(0.25, 1.0, frame.finish.bevel / footprint));
}

const int TUFT_LAYERS = 14;
const float BLADES = 4.0; // along a voxel

// tufted returns the tint of grass. It looks back along the ray, through the blades that stand on the surface.
vec3 tufted(Surface s, vec3 frac, vec3 normal, vec3 dir, float footprint) {
  float back = frame.finish.tuftHeight / max(-dot(dir, normal), 0.22), met = 0.0;
  vec3 root = frac;
  uint blade = 0u;
  // On a globe, blades stand along the local up, on a pattern that lies along the nearest axis.
  vec3 up = upAtCell(s.cell), lean = ROUND ? up * (frame.finish.tuftHeight / dot(up, normal)) : vec3(0);
  ivec3 axes = uprightAxes(up);
  // The wind bows them, by about their height in a gale.
  vec3 bow = WINDY ? inGrid(vec3(pushAt(s.cell + frame.origin, frac), 0), s.cell + frame.origin) * frame.finish.tuftHeight : vec3(0);
  for (int layer = 1; layer <= TUFT_LAYERS; layer++) {
    float rise = float(layer) / float(TUFT_LAYERS + 1);
    vec3 at = frac - dir * back * rise;
    vec2 foot = inOrder(at - lean * rise - bow * rise * rise, axes).xy;
    ivec2 square = inOrder(s.cell + frame.origin, axes).xy * int(BLADES) + ivec2(floor(foot * BLADES));
    uint hash = hashOf(ivec3(square, 0));
    vec3 shape = threeOf(hash);
    float tall = (0.75 + 0.25 * shape.z) * (0.35 + 0.65 * unit(hashOf(ivec3(square >> 3, 1)))), share = rise / tall;
    if (length(fract(foot * BLADES) - 0.5 - 0.35 * shape.xy * share) < 0.52 * (1.0 - share * share)) met = share, blade = hash, root = at - normal * (frame.finish.tuftHeight * rise + 0.5);
  }
  uint under = voxelAt(s.cell + ivec3(floor(root)));
  vec3 tint = vec3(0.5);
  if (met > 0.0 && (under == 0u || (materials[under].traits & TRAIT_GRASS) != 0u)) tint = mix(vec3(0.6), vec3(1.55, 1.5, 1.1), met) * (0.85 + 0.3 * unit(blade));
  return mix(tint, vec3(1), smoothstep(0.25, 1.0, footprint));
}

// appearanceOf takes the point within the surface's cell, the ray's direction, and the voxels to a pixel there.
Appearance appearanceOf(Surface s, vec3 frac, vec3 dir, float footprint) {
  Appearance d = Appearance(s.material, vec3(1), CONTOUR && s.rounded ? s.normal : vec3(normalOf(s.face)));
  if (GROUNDED && s.material == GROUND) return d;
  bool near = isNear(s, footprint), rounded = CONTOUR && s.rounded;
  // A thinned picture has its borders from the sketch.
  if ((BLENDED || rounded && !THINNED) && near && blends(s.material)) d.material = materialNear(s, frac, d.normal, footprint);
  uint traits = materials[d.material].traits;
  if (TUFTS && near && (traits & TRAIT_GRASS) != 0u && riseOf(d.normal, s.cell) > (ROUND ? 0.5 : 0.6)) d.tint = tufted(s, frac, d.normal, dir, footprint);
  if (VARIED || rounded) {
    uint hash = hashOf(s.cell + frame.origin >> s.level);
    float spread = (VARIED ? frame.finish.variation : 0.0) + (rounded ? 0.3 * frame.finish.grain : 0.0);
    d.tint *= 1.0 + spread * (0.8 * (2.0 * unit(hash) - 1.0) + 0.2 * threeOf(hash));
    if (rounded) d.normal = normalize(d.normal + frame.finish.grain * threeOf(hash) * (1.0 - smoothstep(0.3, 1.0, footprint)));
  }
  if (BEVEL && near && !rounded) d.normal = bevelled(s, frac, footprint);
  if (TEXTURED && materials[d.material].emission == 0.0 && textureOf(d.material).period != 0) {
    TextureRow t = textureOf(d.material);
    ivec3 axes = uprightAxes(upAtCell(s.cell));
    Pattern p = patternAt(t, inOrder(onTexture(t, s.cell, frac), axes), inOrder(rounded ? s.normal : vec3(normalOf(s.face)), axes), footprint);
    p.tilt = outOfOrder(p.tilt, axes);
    d.tint *= mix(vec3(1), p.colour, t.share);
    d.normal = normalize(d.normal + t.bump * (p.tilt - d.normal * dot(p.tilt, d.normal)));
  }
  // No surface may give back more light than it gets.
  d.tint = min(d.tint, 1.0 / max(materials[d.material].colour, 1e-3));
  return d;
}
