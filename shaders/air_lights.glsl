// What lights.glsl does otherwise for fog. The normal of a spot in the air is the whole stretch of the ray that is to be lit.

// Fog faces every way, and no bounce ray of its own shares the work.
#define response(spot, dir, diffuseWeight, glossyWeight) vec3(1)

// worthAlong estimates the light that a ball of emitters gives a stretch: it falls with distance, and only from afar with its square.
float worthAlong(vec3 offset, float radius, float power, vec3 stretch) {
  float squared = dot(stretch, stretch) + 1e-6;
  offset -= stretch * clamp(dot(offset, stretch) / squared, 0.0, 1.0);
  float away = dot(offset, offset) + 0.3 * radius * radius + 0.25;
  return power / (sqrt(away) + PI * away * inversesqrt(squared));
}
